import type { SintClient, SintError } from "@sint/client";
import { Signal } from "./signal.js";

const RETRY_MS = 250;
/** The gateway answers within a second even with a stalled disk. Sooner than that, the operator should know to doubt it. */
const DOUBT_MS = 500;
const STAY_LOGGED_IN_MS = 20_000;

export interface Trouble {
  /** Undefined for all. */
  readonly asset: string | undefined;
  readonly kind: "unanswered" | "refused" | "not stored";
  readonly detail?: string;
}

/** Sends e-stops, each until the gateway has answered it. Its value is what the operator must know of them. */
export class Stops extends Signal<readonly Trouble[]> {
  readonly #sending = new Set<string | undefined>();

  constructor(
    private readonly client: SintClient,
    private readonly answered: () => void,
    signal: AbortSignal,
  ) {
    super([]);
    // So that a press is one request, on a connection that is open already.
    const logIn = () => void client.me().catch(() => undefined);
    const timer = setInterval(logIn, STAY_LOGGED_IN_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    logIn();
  }

  async raise(asset?: string): Promise<void> {
    // A press never waits for an earlier one, but only the first goes on trying.
    const isFirst = !this.#sending.has(asset);
    this.#sending.add(asset);
    while (!(await this.#send(asset)) && isFirst && this.#sending.has(asset))
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }

  dismiss(asset: string | undefined): void {
    this.#note(asset, undefined);
  }

  /** Whether the gateway answered. */
  async #send(asset: string | undefined): Promise<boolean> {
    const doubt = (detail = "") => this.#sending.has(asset) && this.#note(asset, { asset, kind: "unanswered", detail });
    const timer = setTimeout(doubt, DOUBT_MS);
    let trouble: Trouble | undefined;
    try {
      const { durable } = await this.client.estop.raise(asset, "pressed in the dashboard");
      if (!durable) trouble = { asset, kind: "not stored" };
    } catch (thrown) {
      const { code, message } = thrown as SintError;
      trouble = { asset, kind: "refused", detail: message };
      if (code !== "UNAUTHENTICATED" && code !== "FORBIDDEN" && code !== "NOT_FOUND") {
        doubt(message);
        return false;
      }
    } finally {
      clearTimeout(timer);
    }
    this.#sending.delete(asset);
    this.#note(asset, trouble);
    this.answered();
    return true;
  }

  #note(asset: string | undefined, trouble: Trouble | undefined): void {
    this.set([...this.get().filter((each) => each.asset !== asset), ...(trouble ? [trouble] : [])]);
  }
}
