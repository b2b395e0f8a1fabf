// What passes between the kernel and a PLC's two child processes. Times are `machineMs()`.
import type { Outcome, SetpointValue } from "@sint/core";
import type { NodeName, Place } from "./node-names.js";
import type { POLICIES } from "./settings.js";
import type { Typed } from "./values.js";

/** How to reach the PLC. */
export interface Access {
  readonly url: string;
  readonly security: (typeof POLICIES)[number] | "none";
  readonly login: { readonly userName: string; readonly password: string } | undefined;
  /** It holds `plc/` and `agents/`, each with a certificate and a trust list. */
  readonly pki: string;
}

export interface Write extends Place {
  readonly value: Typed;
}

export interface Call {
  readonly object: NodeName;
  readonly method: NodeName;
  readonly arguments: readonly Typed[];
}

/** One request to the PLC. */
export type Job =
  { readonly writes: readonly Write[] } | { readonly calls: readonly Call[] } | { readonly reads: readonly NodeName[] };

/** The PLC's own word on one item of a job. */
export interface Answer {
  readonly status: string;
  readonly code: number;
  /** What was read, or a method's outputs. */
  readonly values?: readonly Typed[];
  readonly argumentCodes?: readonly number[];
}

/** With no answers, the job was never sent, or nothing is known of it. */
export type Conclusion = { readonly answers: readonly Answer[] } | Outcome;

export interface KeeperPlan {
  readonly access: Access;
  /** Read at each period. */
  readonly polled: readonly NodeName[];
  readonly periodMs: number;
  /** So many of the first are flags, which are subscribed to as well. */
  readonly flagCount: number;
  readonly heartbeat: NodeName | undefined;
  /** What ends a motion, for when the kernel has gone. */
  readonly halt: readonly Job[];
  readonly hasCommands: boolean;
  readonly hasSafeCalls: boolean;
}

export type ToKeeper =
  | { readonly type: "plan"; readonly plan: KeeperPlan }
  | {
      readonly type: "job";
      readonly id: number;
      readonly job: Job;
      readonly deadlineMs: number;
      /** It must end with its authority. */
      readonly holds: boolean;
    }
  | { readonly type: "safe"; readonly id: number; readonly steps: readonly Job[] }
  | { readonly type: "beat" };

export type FromKeeper =
  | { readonly type: "link"; readonly isUp: boolean }
  | { readonly type: "concluded"; readonly id: number; readonly conclusion: Conclusion }
  | { readonly type: "safe"; readonly id: number; readonly isAccepted: boolean }
  /** In the order of `polled`, with null for what has no good value. */
  | { readonly type: "polled"; readonly values: readonly (SetpointValue | null)[]; readonly atMs: number }
  | { readonly type: "flag"; readonly index: number; readonly value: SetpointValue }
  /** It has ended a motion by itself, since the kernel was silent. */
  | { readonly type: "halted" };

export interface DoorPlan {
  readonly access: Access;
  readonly address: string;
  readonly port: number;
  readonly maxSessions: number;
}

export interface Refusal {
  /** A denial's, or APPROVAL_NEEDED, ABANDONED, NOT_SENT or UNKNOWN. */
  readonly code: string;
  readonly reason: string;
}

export interface Standing {
  /** Undefined unless the login's token is live, and reaches the PLC. */
  readonly tokenId?: string | undefined;
  /** By the node's index. */
  readonly refusals: readonly (readonly [index: number, refusal: Refusal])[];
}

export type Verdict = { readonly refusal: Refusal } | { readonly answer: Answer; readonly isScaled: boolean };

interface Commands<Item> {
  readonly visit: number;
  readonly username: string;
  /** Null for one that the door has refused. Then only the stops among the others pass. */
  readonly items: readonly (Item | null)[];
  /** The Unix time at which the client gives up. */
  readonly expiresAtMs: number | undefined;
}

/** What the door can ask of the kernel. */
export interface Questions {
  login(question: { readonly username: string; readonly password: string }): Standing;
  /** With no nodes it asks only whether the login still stands. */
  read(question: { readonly username: string; readonly nodes: readonly NodeName[] }): Promise<Standing>;
  write(question: Commands<Write>): Promise<Verdict[]>;
  call(question: Commands<Call>): Promise<Verdict[]>;
  /** One that SINT does not carry, so that its refusal is recorded. */
  service(question: { readonly username: string; readonly name: string }): Promise<void>;
  left(question: { readonly visit: number }): Promise<void>;
}

/** So many nodes are one decision, and one record. */
export const NODES_A_READ = 200;

export type ToDoor =
  | { readonly type: "plan"; readonly plan: DoorPlan }
  | { readonly type: "link"; readonly isUp: boolean }
  | { readonly type: "reply"; readonly id: number; readonly reply: unknown };

export type FromDoor =
  | { readonly type: "listening"; readonly port: number }
  | { readonly type: "failed"; readonly message: string }
  | { readonly type: "ask"; readonly id: number; readonly name: keyof Questions; readonly question: never };
