import type { Delivery } from "@sint/gate-policy-gateway";
import { type Errand, type Guard, type Transport, textOf } from "./transport.js";

export const DONE: Delivery = { status: "done" };
export const LINK_DOWN: Delivery = { status: "failed", detail: "the link is down" };
export const PERMIT_ENDED: Delivery = { status: "failed", detail: "its permit has ended" };

/** A command's leave to go, which is asked in the same tick as the send. */
export interface Leave extends Guard {
  admits(): boolean;
}

export interface Answer extends Delivery {
  /** The robot's side has said no, as it does where there is no such service. */
  readonly isRefused?: true;
}

/** Sends an operation that has one answer. It fails only if it never left, or the robot's side says that it did not take it. */
export function request(transport: Transport, operation: object, timeoutMs: number, leave?: Leave): Promise<Answer> {
  return new Promise((resolve) => {
    let [errand, timer] = [undefined as Errand | undefined, undefined as NodeJS.Timeout | undefined];
    const settle = (delivery: Answer, isAnswered: boolean) => {
      clearTimeout(timer);
      errand?.end(isAnswered);
      resolve(delivery);
    };
    transport.errand({
      begin(begun) {
        errand = begun;
        if (errand && leave && !leave.admits()) return settle(PERMIT_ENDED, true);
        if (!errand?.send({ ...operation, id: errand.id }, leave)) return settle(LINK_DOWN, false);
        timer = setTimeout(
          settle,
          timeoutMs,
          { status: "unknown", detail: `no answer came in ${timeoutMs} ms` },
          false,
        );
      },
      heard({ op, result, values }) {
        if (op !== "service_response") return;
        const detail = textOf(values).slice(0, 200);
        settle(result ? { ...DONE, result: values } : { status: "failed", detail, isRefused: true }, true);
      },
      lost: () => settle({ status: "unknown", detail: "the link dropped before an answer came" }, false),
    });
  });
}

export interface Call {
  readonly service: string;
  readonly type?: string;
  readonly args: unknown;
}

/** rosbridge reports a timeout of its own as a failure, though the call was made, so it is given longer than SINT waits. */
export function call(transport: Transport, what: Call, timeoutMs: number, leave?: Leave): Promise<Answer> {
  return request(transport, { op: "call_service", ...what, timeout: timeoutMs / 1000 + 1 }, timeoutMs, leave);
}
