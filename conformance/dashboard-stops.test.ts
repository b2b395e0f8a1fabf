import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { resetStatement } from "@sint/core";
import { SigningKey, verifySignature } from "@sint/gate-capability-tokens";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { roslibAgent } from "./agents.fixture.js";
import {
  button,
  Demo,
  expectText,
  go,
  launchChromium,
  openDashboard,
  openProfile,
  untilLive,
} from "./dashboard.fixture.js";
import { lacks, launch, SINT } from "./shell.fixture.js";
import { serveSite } from "./site.fixture.js";
import { twoScopes } from "./two-scopes.fixture.js";

const dock = (page) => page.getByRole("complementary", { name: "Alarms" });
const latched = async (demo) => (await demo.operator.estop.list()).map(({ asset }) => asset);

async function driving(demo) {
  await demo.lease();
  const agent = await roslibAgent(demo.manifest.assets.rover.endpoint);
  agent.stream(0.2);
  await expect.poll(() => demo.speeds.at(-1)).toBe(0.2);
  return agent;
}

async function expectAtRest(demo) {
  await expect.poll(async () => (await demo.operator.assets.get("rover")).state.speed.linearMps).toBe(0);
  expect(demo.speeds.at(-1)).toBe(0);
}

async function reset(page, subject) {
  await button(page, `Reset ${subject}…`).click();
  expect(await button(page, /^Sign the reset/).isDisabled()).toBe(true);
  await page.getByLabel("The cause is dealt with").check();
  await button(page, "Sign the reset as operator-1").click();
  await button(page, /^Sign the reset/).waitFor({ state: "detached" });
}

describe.skipIf(lacks("chromium"))("stopping from the dashboard (needs chromium)", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  it("stops everything with one press, and starts nothing again with a signed reset", async () => {
    const demo = await Demo.start("rover,valve");
    const page = await openDashboard(browser, demo);
    await driving(demo);
    const posts = [];
    page.on(
      "request",
      (request) => request.method() === "POST" && request.url().endsWith("/estop") && posts.push(request),
    );
    await button(page, /STOP ALL/).click();
    await expectText(dock(page), "E-stop latched on all of demo by operator-1", /2 confirmed\s+rover\s+valve/);
    await expectAtRest(demo);
    expect(posts).toHaveLength(1);

    const [latch] = await demo.operator.estop.list();
    await reset(page, "all of demo");
    const [{ by, signature }] = await demo.records({ type: "estop.reset" });
    expect([await latched(demo), verifySignature(by, resetStatement(latch), signature)]).toEqual([[], true]);
    await expectText(page.getByRole("article"), "asks to move rover");
    expect(demo.speeds.at(-1)).toBe(0);
    await button(page, "Approve for 60 s").click();
    await expect.poll(() => demo.speeds.at(-1)).toBe(0.2);
  });

  it("stops by keyboard on every screen, also while typing, and one asset alone", async () => {
    const demo = await Demo.start("rover,valve");
    const page = await openDashboard(browser, demo);
    const presses = [
      ["Approvals", "F9"],
      ["Assets", "Control+."],
      ["Tokens", "F9"],
      ["Ledger", "Shift+F9"],
      ["Keys", "F9"],
    ];
    for (const [screen, keys] of presses) {
      await go(page, screen);
      await page.getByRole("main").locator("input").first().focus();
      await page.keyboard.press(keys);
      await expect.poll(() => latched(demo)).toEqual([null]);
      await reset(page, "all of demo");
    }

    await go(page, "Assets");
    const place = await button(page, "STOP valve").boundingBox();
    await button(page, "STOP rover").click();
    await expectText(dock(page), "E-stop latched on rover", "1 confirmed");
    expect([await latched(demo), await button(page, "STOP valve").boundingBox()]).toEqual([["rover"], place]);
    await page
      .getByRole("main")
      .getByRole("link", { name: /^valve/ })
      .click();
    await page.getByRole("region", { name: "valve" }).waitFor();
    await page.keyboard.press("Shift+F9");
    await expect.poll(() => latched(demo)).toEqual(["rover", "valve"]);
  });

  it("names the machine whose stop is not confirmed, until it is", async () => {
    const site = await serveSite();
    const page = await openProfile(browser, site.url);
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/op1.key"));
    const report = (linearMps) => site.as("sensor").assets.report("cart", { speed: { linearMps } });
    await report(1);
    await button(page, /STOP ALL/).click();
    await expectText(dock(page), /1 UNCONFIRMED\s+cart\s+1 confirmed\s+rover/);
    await expect.poll(() => report(0).then(() => dock(page).innerText()), { interval: 100 }).toMatch("2 confirmed");
  });

  it("stops the rover when its token is revoked, and shows the tree that goes with it", async () => {
    const demo = await Demo.start();
    writeFileSync(join(demo.dir, "slow.yaml"), "constraints: { maxVelocityMps: 0.1 }");
    await demo.sint.json("key create helper");
    await demo.sint.json(
      "token delegate tokens/rover.json slow.yaml --key keys/agent.key --subject helper.pub --out child.json",
    );
    const page = await openDashboard(browser, demo);
    await driving(demo);
    await go(page, "Tokens");
    const [tree, panel] = [page.getByRole("list", { name: "Tokens" }), page.getByRole("region", { name: /^Token/ })];
    await tree.getByRole("link", { name: /Delegated, 1 deep/ }).click();
    await expectText(panel, /Speed up to 0.1 m\/s\s+Angular speed up to 1 rad\/s \(inherited\)/);
    await tree.getByRole("link", { name: /for demo-agent/ }).click();
    await expectText(panel, "Issued by");
    await button(page, /^Revoke token .*…$/).click();
    await expectText(panel, "It and 1 token delegated from it end");
    expect(await demo.records({ type: "revocation" })).toEqual([]);
    await button(page, /^Revoke token/).click();

    await expectAtRest(demo);
    expect((await demo.drive(0.1)).denial.policyViolated).toBe("TOKEN_REVOKED");
    await expectText(page.getByRole("main"), "No token is live");
    await page.getByLabel("Ended ones too").check();
    await expectText(tree, /Revoked.*Revoked/s);
  });

  it("shows a gateway's death, delivers a stop that was pressed meanwhile, and carries on after the restart", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    await demo.drive(0.1);
    await button(page, "Approve for 60 s").click({ trial: true });
    await demo.process.stop("SIGKILL");
    await expectText(page.getByRole("banner"), "Not live");
    await expectText(dock(page), "No connection to the gateway", /All that it shows is from \d/);
    await expect.poll(() => page.title()).toBe("NO CONNECTION · SINT demo");
    expect([await button(page, "Approve for 60 s").isDisabled(), await page.locator(".stale").count()]).toEqual([
      true,
      1,
    ]);
    await button(page, /STOP ALL/).click();
    await expectText(dock(page), "NOT ANSWERED. Use the machine's own e-stop");

    await demo.run();
    await untilLive(page);
    await expectText(dock(page), /^E-stop latched on all of demo by operator-1/);
    await expectText(page.getByRole("main"), "Nothing waits for you");
    expect([await dock(page).innerText(), await page.locator(".stale").count()]).toEqual([
      expect.not.stringContaining("No connection"),
      0,
    ]);
    await reset(page, "all of demo");
    await page.reload();
    await demo.drive(0.1);
    await button(page, "Approve for 60 s").click();
    await expect.poll(() => demo.drive(0.1).then(() => demo.speeds)).toContain(0.1);
  });

  it("does not take a gateway that hangs, with its connections open, for a live one", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    await go(page, "Assets");
    const place = await button(page, "STOP rover").boundingBox();
    process.kill(demo.process.pid, "SIGSTOP");
    await expectText(page.getByRole("banner"), "Not live");
    await expectText(dock(page), "No connection to the gateway");
    expect(await button(page, "STOP rover").boundingBox()).toEqual(place);
    process.kill(demo.process.pid, "SIGCONT");
    await untilLive(page);
    expect(await page.locator(".stale").count()).toBe(0);
  });

  it("marks what a machine no longer reports, and plots no speed for it", async () => {
    const site = await serveSite();
    const page = await openProfile(browser, `${site.url}/#/assets/rover`);
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/op1.key"));
    await expectText(page.getByRole("main"), "Speed 0.00 m/s", "x 2.00 m");
    await site.rover.close();
    await expectText(page.getByRole("main"), "Link down", "Speed unknown", "Position stale");
    expect(await page.getByRole("main").innerText()).not.toContain("x 2.00 m");
  });

  it("stays live in more tabs than a browser has connections, and stops with all of those taken", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    for (let count = 0; count < 6; count++) {
      const tab = await page.context().newPage();
      await tab.goto(`${demo.url}/#/keys`);
      await untilLive(tab);
    }
    await page.evaluate(
      (bearer) => {
        const init = { headers: { authorization: `Bearer ${bearer}` }, credentials: "omit", cache: "no-store" };
        window.streams = Array.from({ length: 6 }, () => fetch("v1/events", init));
      },
      await demo.operator.bearer(),
    );
    await expectText(page.getByRole("banner"), "Not live");
    await page.keyboard.press("F9");
    await expect.poll(() => latched(demo)).toEqual([null]);
  });

  it("never stops another scope for a key that has lost its own", async () => {
    const { dir, scopes } = await twoScopes(onTestFinished);
    const { url } = JSON.parse((await launch([...SINT, "serve", "--json"], { cwd: dir })).stdout);
    const key = SigningKey.generate();
    for (const scope of scopes)
      await Object.assign(scope, { url }).as("root").operators.enrol(key.id, "both", { isNewPerson: true });
    const page = await openProfile(browser, url);
    await page
      .getByLabel("An operator's .key file")
      .setInputFiles({ name: "both.key", mimeType: "text/plain", buffer: Buffer.from(key.privatePem()) });
    await expectText(page.getByRole("banner"), "alpha", "Live");
    await scopes[0].as("root").operators.remove(key.id);
    await page.keyboard.press("F9");
    await expectText(dock(page), "was REFUSED", "No connection");
    expect(await scopes[1].as("op1").estop.list()).toEqual([]);
  });

  it("lands a drone that an e-stop has left hovering", async () => {
    const demo = await Demo.start("drone");
    const page = await openDashboard(browser, demo);
    await demo.lease("drone");
    const orders = {
      DO_SET_MODE: { param1: 1, param2: 4 },
      COMPONENT_ARM_DISARM: { param1: 1 },
      NAV_TAKEOFF: { param7: 3 },
    };
    const heightM = async () => (await demo.operator.assets.get("drone")).state.position.z;
    const groundM = await heightM();
    for (const [name, params] of Object.entries(orders))
      await demo.send("drone", `mavlink://drone/MAV_CMD_${name}`, "send", params);
    await expect.poll(heightM).toBeGreaterThan(groundM + 1);
    await page.keyboard.press("F9");
    await expectText(dock(page), "1 confirmed");
    await dock(page).getByRole("link", { name: "drone" }).click();
    await button(page, "Land drone…").click();
    await button(page, "Land drone").click();
    await expect.poll(heightM).toBeCloseTo(groundM, 1);
  });
});
