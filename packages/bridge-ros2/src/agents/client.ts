import { type Login, refusalOf } from "@sint/bridging";
import type { Execution } from "@sint/core";
import { resourceOf } from "../names.js";
import { LEVELS, type OperationId } from "./operations.js";

const MAX_UNANSWERED = 64;

/** An agent's end, on either transport. */
export interface Peer {
  send(operation: object): void;
  /** Reads nothing more from it while set, where that is possible. */
  hold(isHeld: boolean): void;
  /** Its credential is no longer valid. */
  expel(): void;
}

export interface Request {
  readonly name: string;
  readonly action: string;
  readonly params?: unknown;
  readonly envelope?: object;
}

/** What the parts of one session share: the way to the gateway, and the way back. */
export class Client {
  level = LEVELS.indexOf("error");
  #unanswered = 0;
  #whenAnswered: (() => void)[] = [];
  #lastNotice = { code: "", atMs: 0 };

  constructor(
    readonly asset: string,
    readonly login: Login,
    readonly peer: Peer,
  ) {}

  /** Undefined if the credential has ended. */
  async ask({ name, action, params, envelope }: Request): Promise<Execution | undefined> {
    const caller = this.login.caller();
    if (!caller) return void this.peer.expel();
    // A call may take long, and must not keep the agent's stop from being read.
    const weight = action === "call" ? 0 : 1;
    this.#unanswered += weight;
    if (weight && this.#unanswered === MAX_UNANSWERED) this.peer.hold(true);
    const command = { resource: resourceOf(this.asset, name), action, params, envelope };
    const answer = await this.login.gateway.forward(caller, command, { deliver: action !== "subscribe" });
    if (weight && this.#unanswered === MAX_UNANSWERED) this.peer.hold(false);
    this.#unanswered -= weight;
    if (this.#unanswered === 0 && this.#whenAnswered.length > 0)
      for (const job of this.#whenAnswered.splice(0)) queueMicrotask(job);
    return answer;
  }

  /** Runs once the gateway has dealt with all that has been put to it. */
  afterAnswers(job: () => void): void {
    if (this.#unanswered === 0) job();
    else this.#whenAnswered.push(job);
  }

  /** Tells the agent what became of a request, unless it simply passed. Returns the text if it did not reach the robot. */
  tell(id: OperationId, answer: Execution | undefined): string | undefined {
    if (!answer) return this.status("error", id, "UNAUTHENTICATED", "The credential is no longer valid");
    const { outcome, transformations } = answer;
    const refusal = refusalOf(answer);
    if (refusal) return this.status("error", id, refusal.code, refusal.reason);
    if (outcome?.status === "unknown") return this.status("warning", id, "OUTCOME_UNKNOWN", outcome.detail ?? "");
    if (outcome?.status === "failed") return this.status("warning", id, "NOT_SENT", outcome.detail ?? "");
    if (transformations) this.status("warning", id, "SLOWED", `${transformations.reason}, by ${transformations.ratio}`);
    return undefined;
  }

  status(level: "error" | "warning", id: OperationId, code: string, reason: string): string {
    const status = { op: "status", level, msg: `${code}: ${reason}` };
    if (LEVELS.indexOf(level) > this.level) return status.msg;
    if (id != null) this.peer.send({ ...status, id });
    // roslib hands a status with an id only to listeners of that id, which it makes up anew for each publish.
    const nowMs = performance.now();
    if (id == null || this.#lastNotice.code !== code || nowMs - this.#lastNotice.atMs >= 1000) {
      this.#lastNotice = { code, atMs: nowMs };
      this.peer.send(status);
    }
    return status.msg;
  }
}
