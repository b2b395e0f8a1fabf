import type { Reported } from "@sint/bridging";
import type { Reader, Result, Rule, StateInput, Tier } from "@sint/core";
import type { Heard } from "./heard.js";

/** What a payload says, and what else in it is only its protocol's bookkeeping. */
export interface Decoded {
  readonly params: unknown;
  readonly header?: object;
}

/** A topic on which agents may publish. */
export interface Channel {
  readonly topic: string;
  /** Where the configuration has it. */
  readonly path: readonly PropertyKey[];
  readonly rule: Omit<Rule, "resource" | "actions">;
  readonly reader: Reader;
  /** The tier of each thing that its payloads may hold. */
  readonly parts?: Readonly<Record<string, Tier>>;
  /** It commands nothing. */
  readonly isNote?: true;
  /** What it means depends on the one before it, so each is judged only once that has been sent. */
  readonly isSequential?: true;
  decode(payload: Buffer, asset: string): Result<Decoded, string>;
  /** For params that its reader has passed, as they are sent. Undefined where the device is no longer to have them. */
  encode(params: unknown, machine: Machine, header: object | undefined): Buffer | string | undefined;
}

/** A device, as whatever reads its messages sees it. */
export interface Machine extends Reported {
  /** As an asset. */
  readonly name: string;
  topic(template: string): string;
  present(isPresent: boolean): void;
  arrived(): void;
  /** Asks it to tell its state. It is never a command. */
  ask(topic: string, payload: Buffer | string): void;
}

/** A topic on which devices report. */
export interface Watch {
  readonly topic: string;
  readonly path: readonly PropertyKey[];
  readonly state: readonly { readonly reports: readonly StateInput[]; readonly maxAgeMs: number }[];
  /** The device's link is down until this has said that it is there. */
  readonly tellsPresence?: boolean;
  /** It is no sign that the device it names exists. */
  readonly isHearsay?: boolean;
  /** The setpoints that it reads back. */
  readonly setpoints?: readonly string[];
  hear(message: Heard, machine: Machine): void;
}

/** A topic that is heard once for all of an entry's devices, before any of them hears it. */
export interface Tap {
  readonly topic: string;
  hear(message: Heard, topic: string, machines: readonly Machine[]): void;
}

export interface SafePayload {
  readonly topic: string;
  readonly params: unknown;
  readonly stops?: readonly string[];
  readonly tolerance?: number | undefined;
}

/** What a kind of device means by its topics. In a fleet they are templates. */
export interface Profile {
  readonly topics: readonly string[];
  readonly channels: readonly Channel[];
  readonly watches: readonly Watch[];
  readonly taps?: readonly Tap[];
  readonly safe: readonly SafePayload[];
  readonly stopsRestrain?: true;
  /** Set where the device's standard has commands at QoS 0. */
  readonly atMostOnce?: true;
  /** The link has come up, and whatever was said while it was down has been missed. */
  linked?(machines: readonly Machine[]): void;
}
