import { BoundedMap, isErr } from "@sint/core";
import { readMetrics, readSeq } from "./payload.js";

const MAX_NODES = 20_000;

interface Session {
  bdSeq?: unknown;
  seq?: number | undefined;
}

function bdSeqOf(payload: Buffer): unknown {
  const metrics = readMetrics(payload, false);
  return isErr(metrics) ? undefined : metrics.success.find(({ name }) => name === "bdSeq")?.value?.[2];
}

/** Follows each edge node's numbering, over its own messages and those of all its devices. */
export class NodeSessions {
  readonly #sessions = new BoundedMap<string, Session>(MAX_NODES);

  /** Whether what was known of the node and its devices holds no longer: it has ended, or a message was lost. */
  voids(node: string, type: string, payload: Buffer): "ended" | "gap" | undefined {
    const session = this.#sessions.get(node) ?? {};
    this.#sessions.set(node, session);
    if (type === "NDEATH") {
      // A broker sends the Will of a broken connection when it notices, which may be after the next birth.
      const bdSeq = bdSeqOf(payload);
      return typeof bdSeq === "bigint" && typeof session.bdSeq === "bigint" && bdSeq !== session.bdSeq
        ? undefined
        : "ended";
    }
    const [before, seq] = [session.seq, readSeq(payload)];
    session.seq = seq;
    if (type === "NBIRTH") {
      session.bdSeq = bdSeqOf(payload);
      return "ended";
    }
    return before === undefined || seq === undefined || seq === before || seq === (before + 1) % 256
      ? undefined
      : "gap";
  }

  clear(): void {
    this.#sessions.clear();
  }
}
