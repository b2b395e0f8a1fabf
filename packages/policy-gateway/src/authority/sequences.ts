import { isErr, type SintRequest } from "@sint/core";
import type { Kernel } from "../kernel.js";
import type { Target } from "../policy/target.js";
import type { HeldToken } from "./held-token.js";

/** A stream would store its progress with every command, so progress is dated this much later and stored that seldom. */
const GRAIN_MS = 250;

/** By sequence and step: when the latest run that has got as far as that step began. */
export type Progress = Record<string, number>;

/** How far each delegation chain has come in each forbidden sequence. No amount of other traffic can push it out. */
export class Sequences {
  #byRoot = new Map<string, Progress>();

  constructor(private readonly kernel: Kernel) {}

  restore(stored: Map<string, Progress>): void {
    this.#byRoot = stored;
  }

  /** The sequence that a request would complete. What the agent says it has done is added, never subtracted. */
  completedBy(held: HeldToken, target: Target, { recentActions }: SintRequest, nowMs: number): string | undefined {
    if (target.steps.length === 0) return undefined;
    const progress = { ...this.#byRoot.get(held.root.id) };
    for (const told of recentActions ?? []) {
      const [resource, actions] = typeof told === "string" ? [told, this.#actions()] : [told.resource, [told.action]];
      for (const action of actions) {
        const earlier = this.kernel.policy.targets.find(resource, action);
        if (!isErr(earlier)) step(progress, earlier.success, nowMs);
      }
    }
    return target.steps.find(({ sequence, index }) => {
      const beganMs = progress[`${sequence.name}#${index - 1}`] ?? -Infinity;
      return index === sequence.steps.length - 1 && nowMs - beganMs <= sequence.withinMs;
    })?.sequence.name;
  }

  /** Notes an allowed request, with the record just written. */
  advance(held: HeldToken, target: Target, nowMs: number): void {
    if (target.steps.length === 0) return;
    const progress = this.#byRoot.get(held.root.id) ?? {};
    this.#byRoot.set(held.root.id, progress);
    if (step(progress, target, nowMs)) this.kernel.journal.keep("sequence", held.root.id, progress);
  }

  #actions(): Set<string> {
    return new Set(this.kernel.policy.spec.sequences.flatMap(({ steps }) => steps.flatMap(({ actions }) => actions)));
  }
}

function step(progress: Progress, { steps }: Target, nowMs: number): boolean {
  let moved = false;
  for (const { sequence, index } of steps) {
    const key = `${sequence.name}#${index}`;
    const beganMs = index === 0 ? Math.ceil(nowMs / GRAIN_MS) * GRAIN_MS : progress[`${sequence.name}#${index - 1}`];
    if (beganMs === undefined || beganMs <= (progress[key] ?? -Infinity)) continue;
    progress[key] = beganMs;
    moved = true;
  }
  return moved;
}
