import type { SintClient } from "@sint/client";

const RETRY_MS = 1000;

/**
 * Tells the type of each event. A browser has six connections to a host, and a stream in each tab would use them up. So
 * one tab of a key follows the stream, and tells the others.
 */
export function shareEvents(
  client: SintClient,
  keyId: string,
  hear: (type: string) => void,
  signal: AbortSignal,
): void {
  const name = `sint events ${keyId}`;
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => hear(data);
  signal.addEventListener("abort", () => channel.close());

  // An e-stop of a fleet makes thousands of events at once, and each type need be told only once.
  const told = new Set<string>();
  const flush = new MessageChannel();
  flush.port1.onmessage = () => {
    for (const type of signal.aborted ? [] : told) {
      hear(type);
      channel.postMessage(type);
    }
    told.clear();
  };

  async function follow(): Promise<void> {
    for await (const { type } of client.events({ signal })) {
      if (told.size === 0) flush.port2.postMessage(null);
      told.add(type);
    }
  }

  async function lead(): Promise<void> {
    // The feeds meet the same refusal, and show it.
    while (!signal.aborted) await follow().catch(() => new Promise((resolve) => setTimeout(resolve, RETRY_MS)));
  }
  navigator.locks.request(name, { signal }, lead).catch(() => undefined);
}
