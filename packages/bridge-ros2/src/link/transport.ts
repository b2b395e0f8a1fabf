// Both transports speak rosbridge's operations: one over WebSockets, and one to a child process that is a ROS node.

export interface Operation {
  readonly op?: unknown;
  readonly id?: unknown;
  readonly topic?: unknown;
  readonly msg?: unknown;
  readonly [field: string]: unknown;
}

/** A topic's message on its way to agents, which nobody in this process needs to decode. */
export interface Sample {
  readonly topic: string;
  /** The whole `publish` operation. */
  readonly json: Buffer | string;
}

export interface LineEvents<Heard> {
  opened(): void;
  closed(): void;
  heard(message: Heard): void;
}

/** A connection that comes back by itself, and keeps nothing for later while it is down. */
export interface Line {
  /** Whether bytes are waiting in this process, behind which anything more would arrive late. */
  readonly congested: boolean;
  send(operation: object, guard?: Guard): boolean;
  /** Lets what was sent go out first. */
  close(): Promise<void>;
}

/** For a transport that has a process of its own, which can outlive the kernel or fall behind it. */
export interface Guard {
  /** On the kernel's clock. */
  readonly deadlineMs: number;
  /** The topic and the message to publish if the kernel falls silent. */
  readonly halt?: unknown;
}

/** One call or one goal. */
export interface Errand {
  /** Its operations carry this, and so do the answers to them. */
  readonly id: string;
  send(operation: object, guard?: Guard): boolean;
  /** Without its last answer, whatever carried it is not used again. */
  end(isAnswered: boolean): void;
}

export interface ErrandEvents {
  /** In the same tick where that is possible. Undefined if the robot cannot be reached. */
  begin(errand: Errand | undefined): void;
  heard(message: Operation): void;
  /** Nothing more will be heard of it. */
  lost(): void;
}

export interface Transport {
  /** How long it may take to load. */
  readonly startMs?: number;
  /** Whether it answers a publish that has an id. */
  readonly acknowledges: boolean;
  /** For commands, stops and state. Errands run while it is open. */
  control(events: LineEvents<Operation>): Line;
  /** For agents' subscriptions, so that a camera never stands before a stop or a position. */
  topics(events: LineEvents<Sample>): Line;
  errand(events: ErrandEvents): void;
}

/** A field of a peer's JSON as a text. `String` would throw for an object with a field named toString. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}
