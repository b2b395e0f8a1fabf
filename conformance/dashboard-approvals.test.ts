import { hash } from "node:crypto";
import { voteStatement } from "@sint/core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import {
  button,
  Demo,
  expectText,
  go,
  goalAt,
  launchChromium,
  NEAR_A_HUMAN,
  openDashboard,
} from "./dashboard.fixture.js";
import { lacks } from "./shell.fixture.js";

const card = (page) => page.getByRole("article");
const speedLimit = (page) => page.getByLabel("Speed up to", { exact: true });

/** Where the map has the colour of what is asked for, as parts of its width and height. */
function askedExtent(page) {
  return card(page)
    .locator("canvas")
    .evaluate((canvas) => {
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const [xs, ys] = [new Set(), new Set()];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] !== 0x8a || data[at + 1] !== 0x2b || data[at + 3] !== 0xff) continue;
        xs.add((at / 4) % width);
        ys.add(Math.floor(at / 4 / width));
      }
      return { right: Math.max(...xs) / width, top: Math.min(...ys) / height };
    });
}

describe.skipIf(lacks("chromium"))("approving in the dashboard (needs chromium)", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  it("makes the rover move on a T2 vote, which is signed over what the page shows", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    await expectText(page.getByRole("main"), "Nothing waits for you");
    (await roslibAgent(demo.manifest.assets.rover.endpoint)).stream(0.3);
    await expectText(
      card(page),
      "demo-agent asks to move rover for 60 s",
      "change of physical state",
      "asks for 0.3",
      "No failsafe",
      "0 of 1",
      /\d+ s left/,
    );
    const [approval] = await demo.operator.approvals.list();
    const digest = hash("sha256", voteStatement(approval, true));
    await expect.poll(() => page.locator("[data-digest]").getAttribute("data-digest")).toBe(digest);
    expect([await button(page, "Approve once").count(), await page.title(), demo.speeds]).toEqual([
      0,
      "(1) SINT demo",
      [],
    ]);

    await button(page, "Approve for 60 s").click();
    await expect.poll(async () => (await demo.operator.assets.get("rover")).state.position.x).toBeGreaterThan(2.2);
    expect(Math.max(...demo.speeds)).toBe(0.3);
    await page.getByRole("link", { name: "Watch it" }).click();
    await expectText(
      page.getByRole("region", { name: "rover" }),
      "Moving",
      "Speed 0.30 m/s",
      "Limit 0.5 m/s",
      "left for demo-agent",
    );
    expect(await demo.records({ type: "vote" })).toMatchObject([
      { approve: true, by: (await (await demo.as("keys/operator-1")).me()).id },
    ]);
  });

  it("takes two operators in two browsers for a T3, and shows each the other's vote", async () => {
    const demo = await Demo.start();
    const other = await launchChromium();
    onTestFinished(() => other.close());
    const [first, second] = [await openDashboard(browser, demo), await openDashboard(other, demo)];
    await second.getByLabel("Signing as").selectOption({ label: "operator-2" });
    await demo.drive(0.2, NEAR_A_HUMAN);
    await expectText(card(first), "T3 Commit", "because a human is nearby. It needs 2 operators", "0 of 2");
    await button(first, "Approve for 60 s").click();
    await expectText(card(second), "1 of 2: operator-1", "as operator-2");
    expect(await button(first, "You have voted").isDisabled()).toBe(true);
    expect([(await demo.drive(0.2, NEAR_A_HUMAN)).action, demo.speeds]).toEqual(["escalate", []]);

    await button(second, "Approve for 60 s").click();
    await expectText(first.getByRole("main"), "Nothing waits for you");
    await demo.drive(0.2, NEAR_A_HUMAN);
    await expect.poll(() => demo.speeds).toContain(0.2);
  });

  it("holds the rover to a tightened lease, and takes no term that is wider or unclear", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    (await roslibAgent(demo.manifest.assets.rover.endpoint)).stream(0.5);
    for (const [typed, fault] of [
      ["0.6", "At most 0.5 m/s"],
      ["", "plain number"],
      ["-1", "At least 0"],
      ["1,000", "plain number"],
    ]) {
      await speedLimit(page).fill(typed);
      await expectText(card(page), fault);
      expect(await button(page, /^Approve for/).isDisabled()).toBe(true);
    }
    await speedLimit(page).fill(" 0,2");
    await page.getByLabel("For", { exact: true }).fill("45");
    await page.getByLabel("ros2://rover/navigate_to_pose").uncheck();
    await expectText(card(page), "move rover for 45 s", "it can travel 9 m");
    await button(page, "Approve for 45 s, tightened").click();

    await expect.poll(() => demo.speeds.length).toBeGreaterThan(20);
    expect(Math.max(...demo.speeds)).toBeCloseTo(0.2);
    expect(await demo.operator.leases.list()).toMatchObject([
      {
        terms: {
          durationMs: 45_000,
          limits: { maxVelocityMps: 0.2, maxAngularVelocityRadps: 1 },
          resources: ["ros2://rover/cmd_vel"],
        },
      },
    ]);
  });

  it("signs no other terms than it shows, and says when another operator has changed them", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    const { approvalId } = (await demo.drive(0.1)).escalation;
    // What lies between the page and the gateway drops the tightening, so the terms stay wider than those on the page.
    await page.route("**/terms", (route) => route.continue({ postData: "{}" }));
    await speedLimit(page).fill("0.2");
    await button(page, "Approve for 60 s, tightened").click();
    await expectText(card(page), "The signature is not over this approval and its present terms");
    expect(await demo.operator.leases.list()).toEqual([]);

    await demo.operator.approvals.tighten(approvalId, { durationMs: 10_000 });
    await expectText(card(page), "Another operator has changed these terms");
    await button(page, "Approve for 10 s").click();
    await expect.poll(() => demo.operator.leases.list()).toMatchObject([{ terms: { durationMs: 10_000 } }]);
  });

  it("draws a goal where it is, approves it once, and denies the next with a reason", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    await demo.goTo(2, 9);
    await expectText(card(page), "The goal is at (2.00, 9.00)");
    await expect.poll(() => askedExtent(page)).toSatisfy(({ right, top }) => right < 0.5 && top < 0.2);
    await button(page, "Approve once").click();
    await expectText(page.getByRole("main"), "demo-agent may move rover once");
    expect([(await demo.goTo(2, 9)).outcome.status, (await demo.goTo(9, 2)).action]).toEqual(["done", "escalate"]);

    await expectText(card(page), "The goal is at (9.00, 2.00)");
    await expect.poll(() => askedExtent(page)).toSatisfy(({ right }) => right > 0.65);
    await page.getByLabel("Reason for denying").fill("aisle closed");
    await button(page, "Deny").click();
    await expectText(page.getByRole("main"), "demo-agent may not move rover");
    expect((await demo.goTo(9, 2)).denial.policyViolated).toBe("APPROVAL_REFUSED");
    expect((await demo.records({ type: "vote" })).at(-1)).toMatchObject({ approve: false, reason: "aisle closed" });
    expect(demo.received("rover").flatMap(({ value }) => value?.pose?.pose.position ?? [])).toMatchObject([
      { x: 2, y: 9 },
    ]);
  });

  it("shows the goal that a bridge holds, after its client has replaced the first, and sends that one once", async () => {
    const demo = await Demo.start();
    const page = await openDashboard(browser, demo);
    const agent = await rawAgent(demo.manifest.assets.rover.endpoint);
    const goal = {
      op: "send_action_goal",
      action: "/navigate_to_pose",
      action_type: "nav2_msgs/action/NavigateToPose",
    };
    agent.send({ ...goal, id: "first", args: goalAt(2, 9) });
    await expectText(card(page), "The goal is at (2.00, 9.00)");
    agent.send({ ...goal, id: "second", args: goalAt(3, 2) });
    await expectText(card(page), "The goal is at (3.00, 2.00)", "has sent another command");
    await button(page, "Approve once").click();
    await expect.poll(async () => (await demo.operator.assets.get("rover")).state.position.x).toBeGreaterThan(2.5);
    expect(demo.received("rover").flatMap(({ value }) => value?.pose?.pose.position ?? [])).toMatchObject([
      { x: 3, y: 2 },
    ]);
    expect((await demo.drive(0.1)).action).toBe("escalate");
  });

  it("sets a valve once, or within a range that an operator offers from its token", async () => {
    const demo = await Demo.start("valve");
    const page = await openDashboard(browser, demo);
    await demo.openValve(40);
    await expectText(card(page), "asks to set openPercent to 40 on valve, once", "from 0 up to 80", "openPercent = 0");
    await button(page, "Approve once").click();
    await expectText(page.getByRole("main"), "may set openPercent");
    await demo.openValve(40);

    await go(page, "Tokens");
    await page.getByRole("link", { name: /valve for demo-agent/ }).click();
    await button(page, "Offer a lease…").click();
    await expectText(card(page), "openPercent from 0 up to 80");
    expect(await page.getByLabel("openPercent up to").inputValue()).toBe("");
    await page.getByLabel("openPercent up to").fill("50");
    await button(page, "Approve for 60 s, tightened").click();
    await expectText(page.getByRole("main"), "may command valve for 60 s");
    expect([(await demo.openValve(60)).action, (await demo.openValve(50)).action]).toEqual(["escalate", "allow"]);
    await expect.poll(() => demo.received("valve").map(({ value }) => JSON.parse(value).openPercent)).toEqual([40, 50]);
  });

  it("gives a press that was meant for an approval which has ended to no other", async () => {
    const demo = await Demo.start("valve");
    const page = await openDashboard(browser, demo);
    const [{ escalation }] = [await demo.openValve(10), await demo.openValve(80)];
    await button(page, "Approve once").click({ trial: true });
    // Each state of the card, as the page draws it.
    await page.evaluate(() => {
      window.seen = new Set();
      new MutationObserver(() => {
        const [title, approve] = [document.querySelector("#asking"), document.querySelector("button.primary")];
        window.seen.add(
          title
            ? `${title.textContent.match(/to (\d+)/)[1]} ${approve && !approve.disabled ? "armed" : "safe"}`
            : "gap",
        );
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    await demo.operator.approvals.deny(await demo.operator.approvals.get(escalation.approvalId));
    await expect.poll(() => page.evaluate(() => [...window.seen].slice(-3))).toEqual(["gap", "80 safe", "80 armed"]);
  });

  it("sounds and notifies for a new approval, on any screen, and keeps quiet when told to", async () => {
    const demo = await Demo.start("valve");
    const page = await openDashboard(browser, demo);
    await page.evaluate(() => {
      Object.assign(window, { tones: 0, notices: [] });
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) {
        window.tones++;
        start.call(this, at);
      };
      // A headless browser has no desktop to show one on, and is never out of focus.
      window.Notification = class {
        static requestPermission = async () => "granted";
        constructor(_title, { body }) {
          window.notices.push(body);
        }
      };
      document.hasFocus = () => false;
    });
    const calls = () => page.evaluate(() => [window.tones, window.notices]);
    await page.getByLabel("Notify").click();
    await go(page, "Ledger");
    await demo.openValve(10);
    await expect.poll(calls).toEqual([2, ["demo-agent asks to set openPercent to 10 on valve, once"]]);
    await go(page, "Approvals");
    await page.getByLabel("Sound").uncheck();
    const [tones] = await calls();
    await demo.openValve(20);
    await expect.poll(calls).toEqual([tones, [expect.any(String), expect.stringContaining("to 20")]]);
  });
});
