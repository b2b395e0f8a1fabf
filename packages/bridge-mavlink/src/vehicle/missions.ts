import { hash } from "node:crypto";
import type { Delivery } from "@sint/gate-policy-gateway";
import type { Item } from "../readers/mission-items.js";
import { ANSWER_MS, type Sender } from "./sender.js";
import type { Numbers } from "./telemetry.js";

const RESENDS = 5;
/** MISSION_CURRENT is sent at its own pace, and may still tell of the last mission for this long. */
const LAG_MS = 600;
const RETURN_TO_LAUNCH = 20;
export const ALL_TYPES = 255;

export interface Verified {
  readonly items: readonly Item[];
  readonly digest: string;
}

interface Upload {
  readonly items: readonly Item[];
  readonly type: number;
  readonly asked: Set<number>;
  readonly timer: NodeJS.Timeout;
  resend(): void;
  resends: number;
  finish(delivery: Delivery): void;
}

/** Uploads missions, and knows the one that the vehicle has for as long as nobody else can have changed it. */
export class Missions {
  verified: Verified | undefined;
  #upload: Upload | undefined;
  #uploadedAtMs = -Infinity;
  #setCurrent: { readonly seq: number; readonly atMs: number } | undefined;
  /** What MISSION_CURRENT has said of it. */
  #mark: string | undefined;
  #seq = 0;

  constructor(private readonly sender: Sender) {}

  /** Whether the vehicle's word on its current item may still be about the mission before. */
  get isNew(): boolean {
    return performance.now() - this.#uploadedAtMs < LAG_MS;
  }

  /** The item that was made current so lately that the vehicle may not have said so yet. */
  get chosen(): number | undefined {
    return this.#setCurrent && performance.now() - this.#setCurrent.atMs < 2 * LAG_MS
      ? this.#setCurrent.seq
      : undefined;
  }

  choose(seq: number): void {
    this.#setCurrent = { seq, atMs: performance.now() };
  }

  forget(): void {
    this.verified = undefined;
    this.abort();
  }

  abort(): void {
    this.#upload?.finish({ status: "unknown", detail: "the upload was cut off" });
  }

  upload(type: number, items: readonly Item[]): Promise<Delivery> {
    if (this.#upload) return Promise.resolve({ status: "failed", detail: "another upload is under way" });
    const isFlown = type === 0 || type === ALL_TYPES;
    if (isFlown) this.verified = undefined;
    return new Promise((resolve) => {
      const upload: Upload = {
        items,
        type,
        asked: new Set(),
        resends: 0,
        resend: () =>
          this.sender.message(items.length > 0 ? "MISSION_COUNT" : "MISSION_CLEAR_ALL", {
            count: items.length,
            mission_type: type,
          }),
        timer: setInterval(() => (upload.resends++ < RESENDS ? upload.resend() : this.abort()), ANSWER_MS),
        finish: (delivery) => {
          clearInterval(upload.timer);
          this.#upload = undefined;
          if (isFlown && delivery.status === "done") this.#adopt(items);
          resolve(delivery);
        },
      };
      this.#upload = upload;
      upload.resend();
    });
  }

  #adopt(items: readonly Item[]): void {
    this.verified = { items, digest: hash("sha256", JSON.stringify(items), "base64") };
    this.#uploadedAtMs = performance.now();
    this.#mark = undefined;
  }

  /** A MISSION_REQUEST of either kind, addressed to SINT. */
  requested({ seq = 0, mission_type }: Numbers): void {
    const upload = this.#upload;
    const item = upload?.items[seq];
    if (!upload || !item || mission_type !== upload.type) return;
    if (!upload.asked.has(seq)) {
      upload.resends = 0;
      upload.timer.refresh();
    }
    upload.asked.add(seq);
    upload.resend = () => this.sender.message("MISSION_ITEM_INT", { ...item, seq, mission_type });
    upload.resend();
  }

  /** A MISSION_ACK addressed to SINT. */
  acknowledged({ type: result = 0, mission_type }: Numbers): void {
    const upload = this.#upload;
    if (!upload || mission_type !== upload.type) return;
    // 13 is the answer to an item that came twice, and the upload goes on.
    if (result !== 0 && result !== 13)
      upload.finish({ status: "failed", detail: `the vehicle refused it (MAV_MISSION_RESULT ${result})`, result });
    else if (result === 0 && upload.asked.size === upload.items.length) upload.finish({ status: "done", result });
  }

  /** A MISSION_CURRENT, in which newer firmware shows an upload by another link. True as it comes to a return. */
  reported({ total, mission_id, seq = 0 }: Numbers): boolean {
    const isReturning = seq !== this.#seq && this.verified?.items[seq]?.command === RETURN_TO_LAUNCH;
    this.#seq = seq;
    if (!this.isNew) this.#mark ??= `${total} ${mission_id}`;
    if (this.#mark && this.#mark !== `${total} ${mission_id}`) this.verified = undefined;
    return isReturning;
  }
}
