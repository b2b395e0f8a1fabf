import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { SintClient, signerFromPem } from "@sint/client";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { launch, SINT, scratchFolder, shellIn } from "./shell.fixture.js";

export const NEAR_A_HUMAN = { physicalContext: { humanDetected: true } };
export const goalAt = (x, y) => ({
  pose: { header: { frame_id: "map" }, pose: { position: { x, y }, orientation: { w: 1 } } },
});

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** `sint demo --idle`, as a user starts it. */
export class Demo {
  dir = scratchFolder();
  sint = shellIn(this.dir);

  static async start(assets = "rover") {
    const demo = Object.assign(new Demo(), { assets });
    await demo.run(0);
    return demo;
  }

  async run(port = new URL(this.url).port) {
    this.process = await launch([
      ...SINT,
      "demo",
      "--idle",
      "--dir",
      this.dir,
      "--port",
      `${port}`,
      "--assets",
      this.assets,
    ]);
    this.manifest = JSON.parse(this.read("demo.json"));
    this.url = this.manifest.url;
    [this.agent, this.operator, this.root] = await Promise.all(
      ["agent", "operator-2", "root"].map((name) => this.as(`keys/${name}`)),
    );
  }

  read(name) {
    return readFileSync(join(this.dir, name), "utf8");
  }

  async as(name) {
    return new SintClient({ url: this.url, key: await signerFromPem(this.read(`${name}.key`)) });
  }

  /** Each command as the simulated machine received it. */
  received(asset) {
    return this.read(`devices/${asset}.jsonl`)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }

  get speeds() {
    return this.received("rover").flatMap(({ name, value }) => (name === "/cmd_vel" ? [value.linear.x] : []));
  }

  send(asset, resource, action, params, more) {
    return this.agent.execute({ tokenId: this.manifest.assets[asset].tokenId, resource, action, params, ...more });
  }

  drive(x, more) {
    return this.send("rover", "ros2:///cmd_vel", "publish", { linear: { x } }, more);
  }

  goTo(x, y, more) {
    return this.send("rover", "ros2:///navigate_to_pose", "send_goal", goalAt(x, y), more);
  }

  openValve(openPercent) {
    return this.send("valve", "mqtt://valve/plant/valve-1/set", "publish", { openPercent });
  }

  lease(asset = "rover") {
    return this.operator.leases.grant({ tokenId: this.manifest.assets[asset].tokenId, durationMs: 600_000 });
  }

  async records(query) {
    return (await this.root.ledger.query({ limit: 1000, ...query })).records;
  }
}

/** A browser profile of its own. The test fails if a page of it throws, breaks its policy or reaches another host. */
export async function openProfile(browser, address, options) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  context.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(address).origin && faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return Object.assign(page, { faults });
}

/** Logged in by the demo's link. */
export async function openDashboard(browser, demo, options) {
  const page = await openProfile(browser, demo.manifest.dashboard, options);
  await untilLive(page);
  return page;
}

export const untilLive = (page) => page.getByRole("banner").getByText("Live", { exact: true }).waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const go = (page, screen) => page.getByRole("navigation").getByRole("link", { name: screen }).click();

/** Waits until a part of the page says all of these. */
export async function expectText(locator, ...texts) {
  for (const text of texts) await expect.poll(() => locator.innerText(), { interval: 50 }).toMatch(text);
}
