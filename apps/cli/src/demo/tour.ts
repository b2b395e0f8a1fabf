import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Approval } from "@sint/client";
import { describeApproval } from "../commands/approvals.js";
import { raise } from "../commands/estop.js";
import { verify } from "../commands/ledger.js";
import { Halt } from "../report.js";
import { writeWhole } from "../write-file.js";
import { ScriptedAgent } from "./scripted-agent.js";
import type { DemoSite } from "./site.js";

const PATIENCE_MS = 20_000;

export interface Audience {
  say(text: string): void;
  /** Whether the operator of this name approves. */
  consents(operator: string): Promise<boolean>;
}

async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const startMs = performance.now(); performance.now() - startMs < PATIENCE_MS; await delay(10)) {
    const found = await look();
    if (found) return found;
  }
  throw new Halt("UNAVAILABLE", `The demo waited in vain for ${what}`);
}

/** Shows each guarantee in turn. Every figure that it prints is read from the simulated rover or from the gateway. */
export class Tour {
  #agent!: ScriptedAgent;

  constructor(
    private readonly site: DemoSite,
    private readonly audience: Audience,
  ) {}

  async run(): Promise<void> {
    this.#agent = await ScriptedAgent.connect(this.site.manifest.assets.rover.endpoint);
    try {
      await this.#read();
      if (await this.#approval()) {
        await this.#overspeed();
        await this.#fence();
        await this.#quorum();
        await this.#estop();
      }
      this.#agent.fallSilent();
      await this.#ledger();
    } finally {
      this.#agent.close();
    }
  }

  #say(text: string): void {
    this.audience.say(text.replace(/^/gm, "   "));
  }

  #where(): string {
    const { x, y, speedMps } = this.site.rover.body;
    return `at (${x.toFixed(2)}, ${y.toFixed(2)}), doing ${speedMps.toFixed(2)} m/s`;
  }

  #atRest(): Promise<unknown> {
    return until("the rover to rest", () => this.site.rover.body.speedMps === 0);
  }

  async #read(): Promise<void> {
    this.audience.say("\n1. A read (T0) needs only a token.");
    const { x, y } = await until("odometry", () => this.#agent.position);
    this.#say(`The agent, a plain rosbridge client, subscribes to /odom and sees the rover at (${x}, ${y}).`);
  }

  async #approval(): Promise<boolean> {
    this.audience.say("\n2. Motion (T2) waits for an operator.");
    this.#agent.drive(0.4);
    await until("a second of commands", () => this.#agent.sent >= 50);
    const waiting = await this.site.as("operator-1").approvals.list();
    this.#say(
      `The agent has streamed ${this.#agent.sent} commands. The rover is ${this.#where()}. Waiting: ${waiting.length} approval.`,
    );
    if (!waiting[0])
      throw new Halt("REFUSED", `The agent was refused (${this.#agent.refusal}); start the demo in a new folder`);
    if (!(await this.#vote(waiting[0], "operator-1"))) return false;
    await until("the rover to drive", () => this.site.rover.body.x > 2.4);
    this.#say(`Under its lease the rover is ${this.#where()}.`);
    return true;
  }

  async #vote({ id }: Approval, operator: "operator-1" | "operator-2"): Promise<boolean> {
    const { approvals } = this.site.as(operator);
    const approval = await approvals.get(id);
    this.#say(describeApproval(approval));
    const consents = await this.audience.consents(operator);
    await (consents ? approvals.approve(approval) : approvals.deny(approval));
    this.#say(`${operator} signs ${consents ? "an approval" : "a refusal, and the command never reaches the rover"}.`);
    return consents;
  }

  async #overspeed(): Promise<void> {
    this.audience.say("\n3. No approval overrides the token's limits.");
    this.#agent.drive(2);
    await this.#atRest();
    this.#say(
      `The agent asks for 2 m/s, and hears "${this.#agent.refusal}".\nSINT stops the rover, which is now ${this.#where()}.`,
    );
  }

  async #fence(): Promise<void> {
    this.audience.say("\n4. The agent backs at full speed toward the fence at x = 0, and never lets go.");
    const { body } = this.site.rover;
    this.#agent.drive(-0.5);
    await until("full speed", () => body.speedMps >= 0.5);
    for (const speedMps of [0.5, 0.3, 0.1]) {
      await until("the rover to slow", () => body.speedMps <= speedMps);
      this.#say(`The rover is ${this.#where()}.`);
    }
    await this.#atRest();
    this.#agent.fallSilent();
    this.#say(`It rests ${this.#where()}, with all of its 0.3 m radius inside.`);
  }

  async #quorum(): Promise<void> {
    this.audience.say("\n5. With a human nearby, the same motion is T3, and needs a quorum.");
    const request = {
      tokenId: this.site.manifest.assets.rover.tokenId,
      resource: "ros2:///cmd_vel",
      action: "publish",
      params: { linear: { x: 0.2 } },
      physicalContext: { humanDetected: true },
    };
    const agent = this.site.as("agent");
    for (const operator of ["operator-1", "operator-2"] as const) {
      const { escalation } = await agent.execute(request);
      if (!escalation || !(await this.#vote(await agent.approvals.get(escalation.approvalId), operator))) return;
    }
    const { action, assignedTier, outcome } = await agent.execute(request);
    this.#say(`The agent asks again: ${action} at ${assignedTier}, delivery ${outcome?.status}.`);
  }

  async #estop(): Promise<void> {
    this.audience.say("\n6. The e-stop needs no key, and waits for nothing.");
    const { assets, leases } = this.site.as("operator-1");
    if ((await leases.list()).length > 0) {
      this.#agent.drive(0.4);
      await until("the rover to drive", () => this.site.rover.body.speedMps >= 0.4 || this.#agent.refusal);
    }
    this.#say(`The rover is ${this.#where()}. Someone types: sint estop`);
    await raise(undefined, { config: join(this.site.dir, "sint.yaml") });
    const { stop } = await until("the stop to be confirmed", async () => {
      const view = await assets.get("rover");
      return view.stop?.status === "confirmed" ? view : undefined;
    });
    this.#say(
      `The rover is ${this.#where()}, and odometry has the stop ${stop?.status}. The agent hears "${this.#agent.refusal}".`,
    );
    this.#agent.fallSilent();
    const { estop } = this.site.as("operator-1");
    for (const latch of await estop.list()) await estop.reset(latch);
    this.#say("operator-1 signs the reset. The lease stays ended.");
  }

  async #ledger(): Promise<void> {
    this.audience.say("\n7. All of it is in the ledger, which verifies offline.");
    const { ledger } = this.site.as("operator-1");
    const [file, checkpoint] = [join(this.site.dir, "ledger.jsonl"), join(this.site.dir, "checkpoint.txt")];
    await writeWhole(checkpoint, "checkpoint", (await ledger.checkpoint()).checkpoint);
    await writeWhole(file, "export", await ledger.export());
    this.#say(`${(await verify(file, { checkpoint, publicKey: join(this.site.dir, "keys/gateway.pub") })).text}.`);
  }
}
