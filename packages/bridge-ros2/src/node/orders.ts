/** What the kernel sends to a node. Each operation has some of these fields, named as rosbridge names them. */
export interface Order {
  readonly op: string;
  readonly id: unknown;
  readonly topic: string;
  readonly service: string;
  readonly action: string;
  readonly type: string;
  readonly msg: unknown;
  readonly args: unknown;
  readonly values: unknown;
  readonly result: boolean;
  readonly status: number;
  /** In seconds. */
  readonly timeout: number;
  /** By `machineMs()`. A safe command has none. */
  readonly deadlineMs?: number;
  readonly halt?: { readonly topic: string; readonly msg: unknown };
  readonly topics: readonly (readonly [name: string, type: string])[];
  readonly json?: string;
  readonly ref?: number;
}

/** One of the things that a node's process can be. */
export interface End {
  take(order: Order): void;
  /** The kernel is silent, or gone. */
  stop?(): Promise<void>;
}
