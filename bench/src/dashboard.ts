import { setTimeout as delay } from "node:timers/promises";
import type { Page } from "playwright-core";
import { CARTS, DashboardSite } from "./dashboard-site.js";
import { atMost, inScratchFolder, percentile, type Row } from "./measure.js";

const WARM_UP_MS = 3000;
const WATCH_MS = 8000;
const TRIALS = 40;
/** Three frames at 60 Hz. It is also where browsers begin to call a task long. */
const SMOOTH_MS = 50;

// What runs in the page is text, since this project's types are Node's.

/** The times between frames. */
function frameGaps(page: Page): Promise<number[]> {
  return page.evaluate(`new Promise((resolve) => {
    const times = [];
    const frame = () => (times.push(performance.now()) > 1 && times.at(-1) - times[0] > ${WATCH_MS} ? resolve(times.slice(1).map((at, i) => at - times[i])) : requestAnimationFrame(frame));
    requestAnimationFrame(frame);
  })`);
}

/** Resolves, once it is watching, to what gives the time at which the first frame with this text was drawn. */
async function watchFor(page: Page, selector: string, text: string): Promise<() => Promise<number>> {
  await page.evaluate(`void (window.drawn = new Promise((resolve) => {
    setTimeout(resolve, 10_000, Infinity);
    const observer = new MutationObserver(() => {
      if (!document.querySelector(${JSON.stringify(selector)})?.textContent.includes(${JSON.stringify(text)})) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  }))`);
  return () => page.evaluate("window.drawn");
}

/** From the agent's request to the frame that has it in the queue, or in the count of those that wait. */
async function appearances(site: DashboardSite, waiting: number): Promise<number[]> {
  const latencies: number[] = [];
  for (let trial = 0; trial < TRIALS; trial++) {
    const drawn = await (waiting > 0
      ? watchFor(site.page, "#queue", `${waiting + 1} approvals`)
      : watchFor(site.page, "#asking", `cart-${trial},`));
    const askedAtMs = Date.now();
    const { escalation, denial } = await site.ask(trial, "dump", { trial, waiting });
    if (!escalation) throw new Error(`A request was not put to the vote: ${denial?.reason}`);
    latencies.push((await drawn()) - askedAtMs);
    if (waiting > 0) {
      waiting++;
      await delay(150 + 7 * trial);
      continue;
    }
    await site.page.getByRole("button", { name: "Deny" }).click();
    await site.page.getByText("Nothing waits for you").waitFor();
    await delay(7 * trial);
  }
  return latencies;
}

export function dashboard(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await DashboardSite.start(dir);
    const { page } = site;
    const rows: Row[] = [];
    async function underLoad(name: string, limitMs: number, measure: () => Promise<number[]>): Promise<void> {
      const [before, startMs] = [site.recorded, performance.now()];
      const samples = await measure();
      const rate = (1000 * (site.recorded - before)) / (performance.now() - startMs);
      const note = `p50 ${percentile(samples, 0.5).toFixed(0)} ms; ${rate.toFixed(0)} decisions a second`;
      rows.push({ ...atMost(name, percentile(samples, 0.99), "ms", limitMs), note });
    }

    await site.load();
    await delay(WARM_UP_MS);
    await underLoad(`dashboard: a new approval drawn, worst of ${TRIALS}`, 200, () => appearances(site, 0));
    for (const [screen, path] of [
      ["1,000 moving assets", "assets"],
      ["one of them", "assets/cart-7"],
      ["the ledger, every record", "ledger?kind=Every+record"],
    ]) {
      await page.goto(`${site.server.url}/#/${path}`);
      await delay(WARM_UP_MS);
      await underLoad(`dashboard: time between frames, ${screen}, p99`, SMOOTH_MS, () => frameGaps(page));
    }

    await page.goto(`${site.server.url}/#/approvals`);
    const crowd = 500;
    await Promise.all(Array.from({ length: crowd }, (_, index) => site.ask(CARTS - 1 - index, "dump", {})));
    await delay(WARM_UP_MS);
    await underLoad(`dashboard: a new approval counted, behind ${crowd} others`, 200, () => appearances(site, crowd));

    await page.goto(`${site.server.url}/#/assets`);
    await delay(WARM_UP_MS);
    await page.evaluate(
      `addEventListener("keydown", ({ timeStamp }) => { window.pressedAtMs = Date.now() - (performance.now() - timeStamp); }, true)`,
    );
    await page.keyboard.press("F9");
    await page.getByText("E-stop latched").waitFor();
    site.rest();
    const [latch] = await site.operator.estop.list();
    rows.push(
      atMost(
        "dashboard: F9 to the latch",
        (latch?.at ?? Infinity) - (await page.evaluate<number>("window.pressedAtMs")),
        "ms",
        100,
      ),
    );

    await page.goto(`${site.server.url}/#/ledger`);
    const startMs = performance.now();
    await page.getByRole("button", { name: "Verify" }).click();
    const verdict = await page.getByText(/^Verified/).innerText({ timeout: 600_000 });
    const rate = (1000 * Number(verdict.replace(/\D/g, ""))) / (performance.now() - startMs);
    rows.push({
      name: "dashboard: verifying in the browser",
      value: rate,
      unit: "/s",
      note: verdict,
      target: "none",
      met: true,
    });
    await site.close();
    return rows;
  });
}
