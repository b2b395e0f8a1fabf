import type {
  AssetSpec,
  Command,
  Outcome,
  Path,
  Reader,
  RetreatKind,
  Rule,
  StateInput,
  StateReport,
  StopStatus,
} from "@sint/core";

declare const issued: unique symbol;

/** Leave to send one command to one asset. Only the gateway makes one. */
export interface Permit {
  readonly [issued]: true;
  readonly asset: string;
  /** The asset's stop epoch when the command was judged. Every stop raises it. */
  readonly epoch: number;
  /** On the gateway's monotonic clock. */
  readonly deadlineMs: number;
  /** For how long the command's authority would still cover it. Whatever stores commands on the way drops it after that. */
  readonly lastsMs: number;
}

export interface Delivery extends Outcome {
  /** What a read returned. */
  readonly result?: unknown;
  /** It was not sent since a newer command of its stream took its place, so the motion goes on. */
  readonly isSuperseded?: true;
}

export interface Timing {
  /** The device's own clock when it made a report. The stamps of commands are judged by it. */
  readonly deviceTimeMs?: number;
  /** How long the report has been on its way. */
  readonly ageMs: number;
}

/** The kernel's end of a link. */
export interface AssetPort {
  /** Ask in the same tick as the send. */
  admits(permit: Permit): boolean;
  report(state: StateReport, timing?: Timing): void;
  /** These setpoints cannot be read at present, so no step is measured from what they were. */
  unreadable(setpoints: readonly string[]): void;
  linkChanged(up: boolean): void;
  /** The machine has finished every goal that it was sent, or all those of one resource. */
  arrived(resource?: string): void;
  /** The way that the machine means to take to its goal. */
  planned(route: Path): void;
  /** For the ledger and for operators: something that the link has seen. */
  noticed(code: string, resource: string, detail: string): void;
  /** A pilot or a failsafe has the machine. Its leases end, and nothing more is sent to stop it. */
  takenOver(detail: string): void;
  /** An aircraft has been held for as long as its configuration allows. */
  heldTooLong(kind: RetreatKind): void;
  /** For a fleet: a device has spoken. The kernel asks the fleet for it if it is new, and there is room. */
  discovered(device: string): void;
}

/** The way to one machine. It translates, and never decides. */
export interface AssetLink {
  open(port: AssetPort): void;
  /** Sends now or never, and resolves once the command can no longer reach the machine later. */
  deliver(command: Command, permit: Permit): Promise<Delivery>;
  /**
   * Sends the safe commands ahead of anything else. False if the link is down. On an e-stop, and after a restart, it is
   * wholesale: goals that this link did not send must end too.
   */
  makeSafe(commands: readonly Command[], isWholesale: boolean): boolean;
  /** Where a stop shows in something else than speed, force or setpoints: what telemetry has said since `makeSafe`. */
  stopStatus?(): StopStatus;
  /** Where the machine answers its safe commands: whether it has taken them all. Until it has, no stop is settled. */
  isStopAccepted?(): boolean;
  /** Resolves once telemetry shows it, or has failed to. `makeSafe` ends it. */
  retreat?(kind: RetreatKind): Promise<Delivery>;
  /** A link that many assets share may gather their safe commands until this, or the end of the tick. */
  flush?(): void;
  /** Feeds the machine's own failsafe, where it has one that needs feeding. */
  feed(healthy: boolean): void;
  close(): Promise<void>;
}

/** What a bridge gives the kernel for one machine. */
export interface BridgedDevice {
  readonly scheme: string;
  readonly safeCommands: Readonly<AssetSpec["safeCommands"]>;
  readonly state: readonly { readonly reports: readonly StateInput[]; readonly maxAgeMs: number }[];
  /** The actions whose resource may be a pattern, as a subscription's filter is. */
  readonly filtered?: readonly string[];
  /** Set where a new command need not replace the one that was stopped. None is then allowed until a stop is confirmed. */
  readonly stopsRestrain?: boolean;
  /** How long its link may take to load, before it even dials. */
  readonly startMs?: number | undefined;
  /** The kind of failsafe that its link can feed. */
  readonly fedFailsafe?: string;
  /** Those that it can make at present. */
  readonly retreats?: readonly RetreatKind[];
  /** Whether the link can deliver this at all. */
  carries(resource: string, action: string): boolean;
  readonly link: AssetLink;
}

/** Devices that share one entry of the configuration, and its rules. */
export interface Fleet {
  /** Undefined where they are discovered. */
  readonly devices: readonly string[] | undefined;
  device(name: string): BridgedDevice;
}

/** What a bridge gives the kernel for one entry. As an asset, a fleet takes only what concerns all of its devices. */
export interface BridgedAsset extends BridgedDevice {
  /** Default tier rules, each with the reader of its payloads if it has one. */
  readonly rules: readonly (Rule & { readonly reader?: Reader })[];
  readonly fleet?: Fleet | undefined;
  /** What else decides how its commands are read and stopped, as JSON data for the ledger. It holds no secret. */
  readonly recorded?: object;
}
