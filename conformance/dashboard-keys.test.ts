import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SigningKey } from "@sint/gate-capability-tokens";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  button,
  Demo,
  expectText,
  go,
  launchChromium,
  NEAR_A_HUMAN,
  openDashboard,
  openProfile,
  untilLive,
} from "./dashboard.fixture.js";
import { lacks, run, SINT } from "./shell.fixture.js";

const importKey = (page, path) => page.getByLabel("An operator's .key file").setInputFiles(path);

/** What a script in the page can get of each stored key. */
function tryToExport(page) {
  return page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const keys = await settled(
      (await settled(indexedDB.open("sint"))).transaction("keys").objectStore("keys").getAll(),
    );
    const exported = (key) =>
      crypto.subtle.exportKey("pkcs8", key).then(
        () => "exported",
        ({ name }) => name,
      );
    return Promise.all(keys.map(async (key) => [Object.keys(key).sort().join(), await exported(key.privateKey)]));
  });
}
const SEALED = ["id,label,privateKey", "InvalidAccessError"];

describe.skipIf(lacks("chromium"))("keys in the dashboard (needs chromium)", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  it("makes a key that cannot leave, and votes with it from its enrolment until its removal", async () => {
    const demo = await Demo.start();
    const page = await openProfile(browser, demo.url);
    const name = "night's $(echo) shift";
    await page.getByLabel("Your name").fill(name);
    await button(page, "Make a key").click();
    const command = await page.locator("pre").innerText();
    expect([await tryToExport(page), await button(page, /STOP ALL/).count()]).toEqual([[SEALED], 0]);
    const asShown = (line) => run(["sh", "-c", line.replace("sint", SINT.join(" "))], { cwd: demo.dir });
    expect((await asShown(command.replace("root.key", "operator-1.key"))).code).toBe(1);
    expect((await asShown(command)).stderr).toContain("use that name: operator-1, operator-2");
    expect((await asShown(`${command} --new-person`)).code).toBe(0);

    await untilLive(page);
    const [, , enrolled] = await demo.sint.json("operator list --key keys/root.key");
    expect(enrolled.name).toBe(name);
    await demo.process.stop();
    await demo.run();
    await page.reload();
    await demo.drive(0.1);
    await button(page, "Approve for 60 s").click();
    await expect.poll(() => demo.drive(0.1).then(() => demo.speeds)).toContain(0.1);

    await demo.sint.json(`operator remove ${enrolled.key} --key keys/root.key`);
    await expectText(page.getByRole("complementary"), "No connection", "This key is not configured");
    await page.keyboard.press("F9");
    await expectText(page.getByRole("complementary"), "was REFUSED");
  });

  it("counts an operator's file and browser keys as one vote, and lets an issuer enrol in the page", async () => {
    const demo = await Demo.start();
    const [page, issuer] = [await openProfile(browser, demo.url), await openProfile(browser, `${demo.url}/#/keys`)];
    await page.getByLabel("Your name").fill("tablet");
    await button(page, "Make a key").click();
    await importKey(issuer, join(demo.dir, "keys/root.key"));
    await issuer.getByLabel("The new key's id").fill((await page.locator("pre").innerText()).split(" ")[3]);
    await issuer.getByLabel("Whose it is").fill("Operator-2");
    await button(issuer, "Sign the enrolment").click();
    await expectText(issuer.getByRole("list", { name: "Operators" }), "Enrolled by root");

    const { approvalId } = (await demo.drive(0.1, NEAR_A_HUMAN)).escalation;
    await demo.operator.approvals.approve(await demo.operator.approvals.get(approvalId));
    await button(page, "Approve for 60 s").click();
    await expectText(page.getByRole("article"), "Another key of the same person has voted already");
    await go(issuer, "Approvals");
    await expectText(issuer.getByRole("article"), "it can only look");
    expect(await demo.operator.leases.list()).toEqual([]);
  });

  it("imports a key file as Windows saves it, sends none of it, and says what another file is", async () => {
    const demo = await Demo.start();
    const page = await openProfile(browser, demo.url);
    const [pem, sent] = [demo.read("keys/operator-1.key"), []];
    page.on("request", (request) => sent.push(JSON.stringify([request.url(), request.headers(), request.postData()])));
    await importKey(page, join(demo.dir, "keys/operator-1.pub"));
    await expectText(page.getByRole("main"), "operator-1.pub is a public key");
    await importKey(page, join(demo.dir, "sint.yaml"));
    await expectText(page.getByRole("main"), "sint.yaml is no unencrypted Ed25519 key");
    writeFileSync(join(demo.dir, "mine.txt"), `\uFEFFMy key\r\n${pem.replaceAll("\n", " \r\n")}\r\n`);
    await importKey(page, join(demo.dir, "mine.txt"));
    await untilLive(page);
    const secret = Buffer.from(pem.split("\n")[1], "base64").subarray(16);
    expect(await tryToExport(page)).toEqual([SEALED]);
    expect(sent.join()).toContain("/v1/login");
    for (const form of [pem.split("\n")[1].slice(24), secret.toString("hex")]) expect(sent.join()).not.toContain(form);

    await go(page, "Keys");
    await button(page, "Forget mine…").click();
    await button(page, "Forget mine").click();
    await expectText(page.getByRole("main"), "Sign in with an operator's key");
    expect(await tryToExport(page)).toEqual([]);
  });

  it("takes both operators from the demo's printed link, and no stranger's key from another", async () => {
    const demo = await Demo.start();
    expect(demo.process.stdout).toContain(demo.manifest.dashboard);
    const page = await openDashboard(browser, demo);
    expect([page.url(), await tryToExport(page)]).toEqual([`${demo.url}/#/approvals`, [SEALED, SEALED]]);
    const foreign = { stranger: SigningKey.generate().privatePem(), agent: demo.read("keys/agent.key") };
    await page.goto(`${demo.url}/#/login?${new URLSearchParams(foreign)}`);
    await go(page, "Keys");
    await expectText(
      page.getByRole("main"),
      "The link holds no key of this gateway's operators",
      "In use, as operator",
    );
    expect(await tryToExport(page)).toHaveLength(2);
  });
});
