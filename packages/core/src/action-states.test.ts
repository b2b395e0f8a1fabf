import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { ACTION_STATES, advance, isTerminal, TRANSITIONS } from "./action-states.js";

const TERMINAL = ["COMPLETED", "FAILED", "ROLLEDBACK"];
const EVENTS = [...new Set(Object.values(TRANSITIONS).flatMap(Object.keys))];

/** Where each state may lead without an e-stop, written apart from the table. */
function successors(state) {
  if (state === "IDLE") return ["PENDING"];
  if (state === "PENDING") return ["POLICY_EVAL", "FAILED"];
  if (state === "POLICY_EVAL") return ["PLANNING", "ESCALATING", "FAILED"];
  if (state === "ESCALATING") return ["PLANNING", "FAILED"];
  if (state === "PLANNING") return ["OBSERVING", "PREPARING", "ACTING"];
  if (state === "COMMITTING") return ["COMPLETED"];
  return TERMINAL.includes(state) ? [] : ["COMMITTING", "ROLLEDBACK"];
}

it.each(ACTION_STATES)("%s leads exactly where it should", (state) => {
  const reached = EVENTS.filter((event) => event !== "estop").map((event) => advance(state, event));
  expect(new Set(reached.filter((next) => next !== state))).toEqual(new Set(successors(state)));
  expect(advance(state, "estop")).toBe(TERMINAL.includes(state) ? state : "ROLLEDBACK");
  expect(isTerminal(state)).toBe(TERMINAL.includes(state));
});

it("never acts without being allowed, and never moves on after an e-stop", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...EVENTS), { maxLength: 80, size: "max" }), (events) => {
      const states = events.map((_, index) => advance("IDLE", ...events.slice(0, index + 1)));
      if (states.includes("ACTING")) expect(events.slice(0, states.indexOf("ACTING"))).toContain("allow");
      const stoppedAt = events.indexOf("estop");
      if (stoppedAt >= 0)
        expect(new Set(states.slice(stoppedAt)).size === 1 && isTerminal(states[stoppedAt])).toBe(true);
    }),
    { seed: 2, numRuns: 500 },
  );
});

it("is the diagram in the docs", () => {
  const arrows = Object.entries(TRANSITIONS).flatMap(([from, row]) =>
    Object.entries(row).flatMap(([event, to]) => (event === "estop" ? [] : `  ${from} --> ${to}: ${event}`)),
  );
  const docs = readFileSync(new URL("../../../docs/concepts.md", import.meta.url), "utf8");
  expect(docs).toContain(["```mermaid", "stateDiagram-v2", ...arrows, "```"].join("\n"));
});
