import type { Reader } from "@sint/core";

/** How one type of command is read, and how what was judged becomes a message again. */
export interface Translator {
  readonly reader: Reader;
  /** The params of a topic's safe command, where its type has one. */
  readonly safe?: unknown;
  /** Its commands are renewed many times a second. */
  readonly streams?: true;
  /** Without it, a reading's params are the message. */
  encode?(params: unknown): unknown;
  /** What to publish ahead of a goal. */
  prepare?(params: unknown): { readonly topic: string; readonly msg: object };
  /** For a topic's motion that ends by itself. Made as the command leaves, and asked on each report. */
  arrival?(params: unknown): () => boolean;
}

/** What a bridge notes of a goal as it hands it to the gateway. */
export interface GoalEnvelope {
  readonly goal: number;
  /** For how long it has waited for an approval, which is not held against its stamp. */
  readonly heldMs: number;
}

export function stampAfterHold(stampMs: number, envelope: object | undefined): number | undefined {
  return stampMs === 0 ? undefined : stampMs + ((envelope as GoalEnvelope | undefined)?.heldMs ?? 0);
}
