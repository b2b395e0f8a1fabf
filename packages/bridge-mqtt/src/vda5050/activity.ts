import { BoundedMap } from "@sint/core";
import type { Action, State } from "./messages.js";

const KEPT_ACTIONS = 4096;
/** The standard has a vehicle send its state at least every 30 s. */
export const STATE_MAX_AGE_MS = 35_000;

type ActionState = State["actionStates"][number];

function isOpen({ actionStatus }: ActionState): boolean {
  return actionStatus !== "FINISHED" && actionStatus !== "FAILED";
}

/** The actions that one vehicle was sent, and what it says of them. */
export class Activity {
  #listed: readonly ActionState[] = [];
  /** By id, the topic and type of each action that has had it. */
  readonly #sent = new BoundedMap<string, Set<string>>(KEPT_ACTIONS);
  /** When each instant action that moves was sent, until the vehicle has listed it. */
  readonly #unseen = new BoundedMap<string, number>(KEPT_ACTIONS);

  sent(topic: "order" | "instantActions", { actionId, actionType }: Action, moves = false): void {
    this.#sent.set(actionId, (this.#sent.get(actionId) ?? new Set()).add(`${topic}/${actionType}`));
    if (moves) this.#unseen.set(actionId, performance.now());
  }

  told({ actionStates, instantActionStates = [] }: State, atMs: number): void {
    this.#listed = [...actionStates, ...instantActionStates];
    for (const { actionId } of this.#listed) this.#unseen.delete(actionId);
    for (const [id, sentAtMs] of this.#unseen) if (atMs - sentAtMs > STATE_MAX_AGE_MS) this.#unseen.delete(id);
  }

  isListed(id: string): boolean {
    return this.#listed.some(({ actionId }) => actionId === id);
  }

  get isIdle(): boolean {
    return this.#unseen.size === 0 && !this.#listed.some(isOpen);
  }

  /** The `topic/type` of all that may yet run. Undefined if one of them is of a type that nobody knows. */
  unfinished(): string[] | undefined {
    const open = [
      ...this.#listed.filter(isOpen),
      ...[...this.#unseen.keys()].map((actionId) => ({ actionId, actionType: undefined })),
    ];
    const kinds = open.map(
      ({ actionId, actionType }) => this.#sent.get(actionId) ?? (actionType && [`order/${actionType}`]),
    );
    return kinds.every(Boolean) ? kinds.flatMap((each) => [...(each ?? [])]) : undefined;
  }
}
