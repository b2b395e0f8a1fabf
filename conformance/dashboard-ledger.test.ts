import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import mqtt from "mqtt";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { button, Demo, expectText, go, launchChromium, openDashboard, untilLive } from "./dashboard.fixture.js";
import { lacks } from "./shell.fixture.js";

const records = (page) => page.getByRole("list", { name: "Records" });
const evidence = (page) => page.getByRole("region", { name: "Evidence" });
const titles = (list) => list.locator(".record strong").allInnerTexts();

async function approve(demo, { escalation }) {
  await demo.operator.approvals.approve(await demo.operator.approvals.get(escalation.approvalId));
}

/** The same from whichever of its records it is opened. */
async function expectStory(page, demo, seeds, expected) {
  for (const { seq } of seeds) {
    await page.goto(`${demo.url}/#/ledger/${seq}`);
    const panel = page.getByRole("region", { name: `The story of record ${seq}`, exact: true });
    await expectText(panel, "As it stood");
    expect(await titles(panel), `from the record ${seq}`).toEqual(expected);
  }
}

describe.skipIf(lacks("chromium"))("the ledger in the dashboard (needs chromium)", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  it("tells an action's story from request to outcome, and nothing of another's", async () => {
    const demo = await Demo.start("rover,valve");
    const [valve, rover] = [await demo.openValve(40), await demo.goTo(9, 2)];
    await demo.openValve(70);
    // An agent can name any id in a request of its own.
    await demo.send("valve", `mqtt://valve/${valve.escalation.approvalId}`, "publish", [
      rover.escalation.approvalId,
      valve.requestId,
    ]);
    for (const asked of [rover, valve]) await approve(demo, asked);
    await demo.goTo(9, 2);
    await demo.openValve(40);
    await demo.operator.estop.raise("rover");
    await expect
      .poll(async () => (await demo.records({ asset: "rover" })).map(({ type }) => type))
      .toEqual(expect.arrayContaining(["stop.settled", "outcome"]));
    const page = await openDashboard(browser, demo);

    const opening = ["T2 approval opened", "Asked", "Vote for", "Approved"];
    const ofValve = [
      ...(await demo.records()).filter(({ approvalId }) => approvalId === valve.escalation.approvalId),
      ...(await demo.records({ asset: "valve", type: "outcome" })),
    ];
    await expectStory(page, demo, ofValve, [...opening, "Allowed", "Outcome: done"]);
    const ofRover = (await demo.records({ asset: "rover" })).filter(({ type }) =>
      /^(approval|vote|lease|decision|stop|outcome)/.test(type),
    );
    await expectStory(page, demo, ofRover, [
      ...opening,
      "Lease began",
      "Slowed",
      "Outcome: done",
      "Safe command sent",
      "Lease ended",
      "E-stop",
      "Stop confirmed",
    ]);
  });

  it("tells a leased setpoint's story, and shows each of its writes", async () => {
    const demo = await Demo.start("valve");
    const { endpoint, username, password } = demo.manifest.assets.valve;
    await demo.lease("valve");
    const client = await mqtt.connectAsync(endpoint, { username, password });
    onTestFinished(() => client.endAsync(true));
    for (const openPercent of [10, 20, 80])
      await client.publishAsync("plant/valve-1/set", JSON.stringify({ openPercent }), { qos: 1 });
    await expect
      .poll(async () => (await demo.records({ type: "done" })).flatMap(({ commands }) => commands))
      .toHaveLength(2);
    const page = await openDashboard(browser, demo);
    await page.goto(`${demo.url}/#/ledger/${(await demo.records({ type: "command" })).at(-1).seq}?kind=Every+record`);
    await expectText(records(page), ...[10, 20, 80].map((percent) => `{"openPercent":${percent}}`));
    await expectText(page.getByRole("list", { name: "Story" }), /Vote for.*Lease began.*"openPercent":80.*Done/s);
  });

  it("follows new records, folds repeats, and finds by words, kind, asset and time", async () => {
    const demo = await Demo.start("rover,valve");
    const page = await openDashboard(browser, demo);
    await go(page, "Ledger");
    await expectText(records(page), "Gateway started");
    await demo.openValve(99);
    for (let count = 0; count < 300; count++) await demo.drive(0.1);
    await expectText(records(page), /^\S+\s+Asked × \d+/);

    const search = async (fields, expected) => {
      await page.goto(`${demo.url}/#/ledger`);
      await page.reload();
      for (const [label, value] of Object.entries(fields))
        await page.getByRole("search").getByLabel(label)[label === "Kind" ? "selectOption" : "fill"](value);
      await button(page, "Search").click();
      await expect.poll(() => titles(records(page))).toEqual(expected);
      await expectText(page.getByRole("main"), "Back to the ledger's start");
    };
    await search({ Words: "SETPOINT_range 99" }, ["Denied"]);
    await search({ Kind: "Approvals" }, ["T2 approval opened"]);
    await search({ Asset: "rover", Words: "escalate" }, ["Asked"]);
    await expectText(records(page), "× 300");
    await search({ Kind: "Denied", Until: "2999-01-01T00:00" }, ["Denied"]);
    await search({ Until: "2001-01-01T00:00" }, []);
  });

  it("exports what the command verifies, and itself finds a changed record and a rewritten past", async () => {
    const demo = await Demo.start();
    await demo.process.stop();
    cpSync(join(demo.dir, "data"), join(demo.dir, "backup"), { recursive: true });
    await demo.run();
    await demo.drive(7);
    const page = await openDashboard(browser, demo);
    await go(page, "Ledger");
    const saved = [];
    page.on("download", (file) => saved.push(file));
    await button(page, "Export").click();
    await expect.poll(() => saved).toHaveLength(2);
    const [lines, checkpoint] = await Promise.all(saved.map((file) => file.path()));
    const { records: count } = await demo.sint.json(
      `ledger verify ${lines} --checkpoint ${checkpoint} --public-key keys/gateway.pub`,
    );

    const verify = async (...findings) => {
      await button(page, "Verify").click();
      await expectText(evidence(page), ...findings);
    };
    await verify(`Verified ${count} records`);
    await page.route(
      "**/ledger/export",
      async (route) => {
        await route.fulfill({ body: (await (await route.fetch()).text()).replace('"x":7', '"x":0') });
      },
      { times: 1 },
    );
    await verify("NOT verified. The chain breaks at line");
    await demo.drive(0.1);
    await verify(`The first ${count} are unchanged`);

    // Whoever holds the gateway's key puts back an older store, and lets it grow past the size that it had.
    await demo.process.stop();
    rmSync(join(demo.dir, "data"), { recursive: true });
    cpSync(join(demo.dir, "backup"), join(demo.dir, "data"), { recursive: true });
    await demo.run();
    await untilLive(page);
    await verify("NOT verified. The ledger has");
    for (let more = 0; more < 20; more++) await demo.drive(0.1);
    await verify("NOT verified. The ledger does not begin with the records of the earlier checkpoint");
  });
});
