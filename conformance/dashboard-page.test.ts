import { request } from "node:http";
import { join } from "node:path";
import axe from "axe-core";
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
import { lacks } from "./shell.fixture.js";
import { Scope, serveScope, serveSite } from "./site.fixture.js";

const HOSTILE = '<img src=x onerror="window.pwned=1"><b id=pwned>\u202egnp</b>';

/** In both themes, on a desk and on a small phone. */
async function expectAccessible(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 1360],
    ["dark", 1360],
    ["light", 320],
    ["dark", 375],
  ]) {
    await page.setViewportSize({ width, height: 860 });
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-scheme=${colorScheme}]`).waitFor();
    const found = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
      const { scrollWidth, clientWidth } = document.documentElement;
      const overflow = scrollWidth > clientWidth ? [`it is ${scrollWidth} px wide`] : [];
      return [...overflow, ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)];
    });
    expect(found, `${name}, ${colorScheme}, ${width} px`).toEqual([]);
  }
}

/** Presses Tab until the control has the focus, and then a key. */
async function reach(page, locator, key = "Enter") {
  await locator.click({ trial: true });
  for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(120);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press(key);
}

it("serves the dashboard under a strict policy, to its own host alone, and nothing beside it", async () => {
  const site = await serveSite();
  const ask = (path, headers) =>
    new Promise((resolve) =>
      request(site.url, { path, headers, agent: false }, (response) => resolve(response.resume())).end(),
    );
  for (const path of ["/", "/static/index.js"]) {
    const { statusCode, headers } = await ask(path);
    expect([statusCode, headers["cache-control"], headers["x-content-type-options"]]).toEqual([
      200,
      "no-cache",
      "nosniff",
    ]);
    expect(headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
    expect((await ask(path, { host: "rebound.example" })).statusCode).toBe(403);
  }
  for (const path of [
    "/static/../../sint.js",
    "/static/..%2f..%2fsint.js",
    "/static/%2e%2e%5c%2e%2e%5csint.js",
    "/sint.js",
    "/static/none.js",
  ])
    expect((await ask(path)).statusCode, path).toBe(404);
});

describe.skipIf(lacks("chromium"))("the dashboard's pages (needs chromium)", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  it("show an agent's words as text wherever they appear, and run nothing that gets in", async () => {
    const site = await serveSite({ leased: false });
    const agent = site.as("agent");
    const params = { [HOSTILE]: HOSTILE };
    await site.note(params, { resource: "http://cart/dump" });
    await site.note(params, { resource: HOSTILE });
    await agent.actions.report((await site.note(params)).requestId, { status: "failed", detail: HOSTILE });
    await agent.estop.raise("rover", HOSTILE);
    const grants = [
      {
        resource: `http://cart/${encodeURIComponent(HOSTILE)}`,
        actions: ["post"],
        ranges: { [HOSTILE]: { values: [HOSTILE] } },
      },
    ];
    const token = await site.issue({
      grants,
      constraints: { geofence: { frame: HOSTILE, include: [{ circle: { center: [0, 0], radiusM: 5 } }] } },
    });
    await site.as("sensor").assets.report("cart", { position: { frame: HOSTILE, x: 0, y: 0 } });
    const page = await openProfile(browser, site.url);
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/op1.key"));

    const [outcome] = await site.records({ type: "outcome" });
    for (const path of ["approvals", "assets/cart", `tokens/${token.id}`, "ledger", `ledger/${outcome.seq}`]) {
      await page.goto(`${site.url}/#/${path}`);
      await expectText(page.getByRole("main"), "<img src=x", "\\u202egnp");
      await expectText(page.getByRole("complementary"), "<img src=x");
      const found = await page.evaluate(() => [
        window.pwned,
        document.querySelector("img"),
        document.body.textContent.includes("\u202e"),
      ]);
      expect(found, path).toEqual([undefined, null, false]);
    }

    const attempts = await page.evaluate(async (markup) => {
      const refusal = (act) =>
        Promise.resolve()
          .then(act)
          .then(
            () => "ran",
            ({ name }) => name,
          );
      return [
        await refusal(() => document.body.insertAdjacentHTML("beforeend", markup)),
        await refusal(() => Object.assign(document.createElement("script"), { text: "window.pwned=1" })),
      ];
    }, HOSTILE);
    expect(attempts).toEqual(["TypeError", "TypeError"]);
    await expect.poll(() => page.faults).toHaveLength(2);
    page.faults.length = 0;
  });

  it("show the largest command in small parts, with none of it left out", async () => {
    const site = await serveSite({ leased: false });
    let params = [...Array(120_000).fill(0), "the end"];
    for (let depth = 0; depth < 25; depth++) params = [params];
    await site.note(params, { resource: "http://cart/dump" });
    const page = await openProfile(browser, site.url);
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/op1.key"));
    await expectText(page.getByRole("article"), "It is long: 61 parts");
    let text = "";
    for (let part = 1; part <= 61; part++) {
      await page.getByText(`${part}–${part} of 61`).waitFor();
      text += await page.locator("pre").textContent();
      if (part < 61) await button(page, "Next").dispatchEvent("click");
    }
    expect(text).toBe(JSON.stringify(params));
  });

  it("have no axe finding when empty", { timeout: 180_000 }, async () => {
    const site = Object.assign(new Scope(), { ready: () => undefined });
    await serveScope(site, site.roles);
    const page = await openProfile(browser, site.url);
    await page.getByLabel("Your name").fill("new");
    await button(page, "Make a key").click();
    await page.locator("pre").waitFor();
    await expectAccessible(page, "signing in");
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/root.key"));
    const screens = {
      Approvals: "Nothing waits",
      Assets: "no asset yet",
      Tokens: "No token is live",
      Ledger: "Ledger begun",
      Keys: "Sign the enrolment",
    };
    for (const [screen, words] of Object.entries(screens)) {
      await go(page, screen);
      await expectText(page.getByRole("main"), words);
      await expectAccessible(page, screen);
    }
  });

  it("have no axe finding when busy, stopped or cut off", { timeout: 180_000 }, async () => {
    const demo = await Demo.start("rover,valve,drone");
    await demo.lease("drone");
    await demo.goTo(9, 2, NEAR_A_HUMAN);
    const { approvalId } = (await demo.openValve(40)).escalation;
    const page = await openDashboard(browser, demo);
    await page.getByLabel("Speed up to", { exact: true }).fill("9");
    await expectAccessible(page, "a lease's approval");
    const [{ seq }] = await demo.records({ type: "lease" });
    const views = [
      [`approvals/${approvalId}`, "the token allows"],
      ["assets", "Frame wgs84"],
      ["assets/drone", "Limit 5 m/s"],
      [`tokens/${demo.manifest.assets.rover.tokenId}`, "Limits in force"],
      [`ledger/${seq}`, "As it stood"],
    ];
    for (const [path, words] of views) {
      await page.goto(`${demo.url}/#/${path}`);
      await expectText(page.getByRole("main"), words);
      await expectAccessible(page, path);
    }
    await go(page, "Assets");
    await page.keyboard.press("F9");
    await button(page, "Reset all of demo…").click();
    await expectAccessible(page, "a reset");
    await demo.process.stop("SIGKILL");
    await page.keyboard.press("F9");
    await expectText(page.locator("body"), "No connection", "NOT ANSWERED");
    await expectAccessible(page, "no connection");
  });

  it("work by keyboard alone, with the e-stop as the first stop of Tab", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await reach(page, button(page, "Reset all of demo…"));
    await reach(page, page.getByLabel("The cause is dealt with"), "Space");
    await reach(page, button(page, /^Sign the reset/));
    await expect.poll(() => demo.operator.estop.list()).toEqual([]);
    await demo.drive(0.5);
    await reach(page, page.getByLabel("Speed up to", { exact: true }), "Control+A");
    await page.keyboard.type("0.25");
    await reach(page, button(page, "Approve for 60 s, tightened"));
    await reach(page, page.getByRole("link", { name: "Watch it" }));
    await expect.poll(() => demo.drive(0.5).then(() => demo.speeds)).toContain(0.25);
    await reach(page, button(page, "End the lease"));
    await expect.poll(() => demo.operator.leases.list()).toEqual([]);
  });

  it("work by touch on a phone, with the e-stop in view at the end of a long page", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo, {
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
    });
    await demo.drive(0.2);
    await button(page, "Approve for 60 s").tap();
    await expect.poll(() => demo.drive(0.2).then(() => demo.speeds)).toContain(0.2);
    await page.goto(`${demo.url}/#/ledger`);
    await expectText(page.getByRole("main"), "Lease began");
    expect(
      await page.evaluate(() => scrollTo(0, 1e5) || true).then(() => page.evaluate(() => scrollY)),
    ).toBeGreaterThan(200);
    await page.touchscreen.tap(300, 30);
    await expect.poll(() => demo.operator.estop.list()).toHaveLength(1);
  });

  it("list, find, map and stop any one of 1,000 assets", async () => {
    const site = Object.assign(new Scope(), { ready: () => undefined });
    const names = Array.from({ length: 1000 }, (_, index) => `cart-${index}`);
    const cart = {
      travels: true,
      radiusM: 0.3,
      brakingMps2: 1,
      state: [{ sensor: "eye", reports: ["position"], maxAgeMs: 3_600_000 }],
    };
    await serveScope(site, {
      ...site.roles,
      assets: Object.fromEntries(names.map((name) => [name, structuredClone(cart)])),
    });
    // The last one lies at the middle of the map.
    for (const [index, name] of names.entries())
      await site.as("sensor").assets.report(name, {
        position: {
          frame: "map",
          ...(index < 999 ? { x: 40 * Math.cos(index), y: 40 * Math.sin(index) } : { x: 0, y: 0 }),
        },
      });
    const page = await openProfile(browser, `${site.url}/#/assets`);
    await page.getByLabel("An operator's .key file").setInputFiles(join(site.dir, "keys/site/op1.key"));
    await untilLive(page);
    await expectText(page.getByRole("main"), "1–12 of 1000");
    await page.getByRole("img", { name: /^Map of 1\s000 assets/ }).click();
    await page.getByRole("region", { name: "cart-999" }).waitFor();
    await page.getByLabel("Find an asset").fill("T-731");
    await button(page, "STOP cart-731").click();
    await expect.poll(() => site.as("op1").estop.list()).toMatchObject([{ asset: "cart-731" }]);
  });
});
