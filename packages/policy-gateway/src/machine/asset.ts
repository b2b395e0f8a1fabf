import type { Clock } from "@sint/core";
import type { Lease } from "../authority/leases.js";
import type { AssetLink } from "../bridge.js";
import type { AssetPolicy } from "../policy/asset-policy.js";
import type { Action } from "./actions.js";
import { guardLink } from "./guarded-link.js";
import type { Motion, Released } from "./motion.js";
import { SafeStop } from "./safe-stop.js";
import { SetpointHistory } from "./setpoint-history.js";
import { type Snapshot, StateInputs } from "./state-inputs.js";

/** A streamed command whose record is still being written. */
export interface Queued extends Pick<Released, "target" | "delivered"> {
  readonly durable: unknown;
  superseded: boolean;
}

/** What a restart owes an asset: the end of a motion that may be running, or an e-stop that may not have arrived. */
export type RestartMark = "motion" | "emergency";

/** All that is true of one machine at present. */
export class Asset {
  readonly name: string;
  /** Undefined where the caller acts on decisions itself. */
  readonly link: AssetLink | undefined;
  readonly inputs: StateInputs;
  readonly setpoints = new SetpointHistory();
  /** By token. */
  readonly leases = new Map<string, Lease>();
  /** By token: how many of its approvals wait. */
  readonly asking = new Map<string, number>();
  /** One for each resource. */
  readonly motions = new Map<string | number, Motion>();
  readonly actions = new Set<Action>();
  readonly stop = new SafeStop(this);
  /** The one lease that may move it. */
  holder: Lease | undefined;
  linkUp: boolean;
  /** Raised by every stop. A permit of an earlier epoch is void. */
  epoch = 0;
  estops = 0;
  /** Commands that were allowed and are not yet released, and how many of them are motions. */
  pendingCommands = 0;
  pendingMotions = 0;
  lastQueued: Queued | undefined;
  /** Commands that the link has taken and not yet finished with. */
  inFlight = 0;
  /** Mirrors the store. */
  mark: RestartMark | undefined;
  fedAtMs = -Infinity;
  readonly knownAtMs: number;
  /** Those of a fleet. */
  readonly devices: Asset[] = [];

  constructor(
    readonly policy: AssetPolicy,
    readonly fleet: Asset | undefined,
    private readonly clock: Clock,
  ) {
    this.knownAtMs = clock.monotonicMs();
    this.name = policy.name;
    this.link = policy.bridge && guardLink(policy.bridge.link);
    this.linkUp = !this.link;
    this.inputs = new StateInputs(policy.sources);
  }

  /** Itself, and its devices if it is a fleet. */
  get whole(): Asset[] {
    return [this, ...this.devices];
  }

  state(): Snapshot {
    return this.inputs.at(this.clock.monotonicMs());
  }
}
