import { type Clock, SteadyTime } from "@sint/core";
import type { EvidenceLedger } from "@sint/gate-evidence-ledger";
import type { Store } from "@sint/persistence";
import { Approvals } from "./authority/approvals.js";
import { Credentials } from "./authority/credentials.js";
import { Keys } from "./authority/keys.js";
import { Leases } from "./authority/leases.js";
import { Operators } from "./authority/operators.js";
import { ReplayWindow } from "./authority/replay-window.js";
import { Sequences } from "./authority/sequences.js";
import { Tokens } from "./authority/tokens.js";
import { Actions } from "./machine/actions.js";
import { Assets } from "./machine/assets.js";
import { Estop } from "./machine/estop.js";
import { Retreats } from "./machine/retreats.js";
import { Supervisor } from "./machine/supervisor.js";
import type { PolicyPlugin } from "./plugin.js";
import type { Policy } from "./policy/policy.js";
import { Events } from "./record/events.js";
import { Journal } from "./record/journal.js";
import { Records } from "./record/records.js";

/** The parts of one scope's gateway. Scopes share none of them, which is what keeps them apart (I-S1). */
export class Kernel {
  readonly time: SteadyTime;
  readonly events = new Events(this);
  readonly journal = new Journal(this);
  readonly records = new Records(this);
  readonly keys = new Keys(this);
  readonly operators = new Operators(this);
  readonly tokens = new Tokens(this);
  readonly credentials = new Credentials(this);
  readonly approvals = new Approvals(this);
  readonly leases = new Leases(this);
  readonly sequences = new Sequences(this);
  readonly replays = new ReplayWindow();
  readonly actions = new Actions(this);
  readonly supervisor = new Supervisor(this);
  readonly estop = new Estop(this);
  readonly retreats = new Retreats(this);
  readonly assets: Assets;
  closing = false;

  constructor(
    readonly policy: Policy,
    readonly store: Store,
    readonly ledger: EvidenceLedger,
    readonly clock: Clock,
    readonly plugins: readonly PolicyPlugin[],
    readonly gatewayKeyId: string,
    /** Follows from the gateway's key, so that it is stored nowhere. */
    readonly credentialSecret: string,
    readonly keyNames: Readonly<Record<string, string>>,
  ) {
    this.time = new SteadyTime(clock);
    this.assets = new Assets(this);
  }

  /** Ends every lease, approval and grant whose token or key no longer stands. */
  enforce(): void {
    const [monotonicMs, wallMs] = [this.clock.monotonicMs(), this.time.nowMs()];
    this.leases.sweep(monotonicMs, wallMs);
    this.approvals.sweep(monotonicMs, wallMs);
  }

  tick(): void {
    const nowMs = this.clock.monotonicMs();
    this.supervisor.tick(nowMs);
    this.enforce();
    this.estop.tick(nowMs);
    this.ledger.tick(nowMs);
    this.actions.tick(nowMs);
    this.journal.tick(nowMs);
    this.replays.forget(this.time.nowMs());
  }
}
