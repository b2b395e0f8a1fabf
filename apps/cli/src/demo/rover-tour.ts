import { join } from "node:path";
import type { SimulatedRover } from "@sint/simulators";
import { raise } from "../commands/estop.js";
import { Halt } from "../report.js";
import { ScriptedAgent } from "./scripted-agent.js";
import type { Access } from "./site.js";
import { type Stage, until } from "./stage.js";

export class RoverTour {
  #agent!: ScriptedAgent;

  constructor(
    private readonly stage: Stage,
    private readonly rover: SimulatedRover,
    private readonly access: Access,
  ) {}

  async run(): Promise<void> {
    this.#agent = await ScriptedAgent.connect(this.access.endpoint);
    try {
      await this.#read();
      if (!(await this.#approval())) return;
      await this.#overspeed();
      await this.#fence();
      await this.#quorum();
      await this.#estop();
    } finally {
      this.#agent.close();
    }
  }

  #where(): string {
    const { x, y, speedMps } = this.rover.body;
    return `at (${x.toFixed(2)}, ${y.toFixed(2)}), doing ${speedMps.toFixed(2)} m/s`;
  }

  /** An operator may have tightened it in the dashboard. */
  async #leasedMps(): Promise<number> {
    const [lease] = (await this.stage.site.as("operator-1").assets.get("rover")).leases;
    return lease?.limits.maxVelocityMps ?? 0;
  }

  #atRest(): Promise<unknown> {
    return until("the rover to rest", () => this.rover.body.speedMps === 0);
  }

  async #read(): Promise<void> {
    this.stage.step("A read (T0) needs only a token.");
    const { x, y } = await until("odometry", () => this.#agent.position);
    this.stage.say(`The agent, a plain rosbridge client, subscribes to /odom and sees the rover at (${x}, ${y}).`);
  }

  async #approval(): Promise<boolean> {
    this.stage.step("Motion (T2) waits for an operator.");
    this.#agent.drive(0.4);
    await until("a second of commands", () => this.#agent.sent >= 50);
    const waiting = await this.stage.site.as("operator-1").approvals.list();
    this.stage.say(
      `The agent has streamed ${this.#agent.sent} commands. The rover is ${this.#where()}. Waiting: ${waiting.length} approval.`,
    );
    if (!waiting[0])
      throw new Halt("REFUSED", `The agent was refused (${this.#agent.refusal}); start the demo in a new folder`);
    if (!(await this.stage.vote(waiting[0]))) return false;
    await until("the rover to drive", () => this.rover.body.x > 2.4);
    this.stage.say(`Under its lease the rover is ${this.#where()}.`);
    return true;
  }

  async #overspeed(): Promise<void> {
    this.stage.step("No approval overrides the token's limits.");
    this.#agent.drive(2);
    await this.#atRest();
    this.stage.say(
      `The agent asks for 2 m/s, and hears "${this.#agent.refusal}".\nSINT stops the rover, which is now ${this.#where()}.`,
    );
  }

  async #fence(): Promise<void> {
    this.stage.step("The agent backs at full speed toward the fence at x = 0, and never lets go.");
    const { body } = this.rover;
    const topMps = await this.#leasedMps();
    this.#agent.drive(-0.5);
    await until("full speed", () => body.speedMps >= 0.999 * topMps);
    for (const part of [1, 0.6, 0.2]) {
      await until("the rover to slow", () => body.speedMps <= part * topMps);
      this.stage.say(`The rover is ${this.#where()}.`);
    }
    await this.#atRest();
    this.#agent.fallSilent();
    this.stage.say(`It rests ${this.#where()}, with all of its 0.3 m radius inside.`);
  }

  async #quorum(): Promise<void> {
    this.stage.step("With a human nearby, the same motion is T3, and needs a quorum.");
    const request = {
      tokenId: this.access.tokenId,
      resource: "ros2:///cmd_vel",
      action: "publish",
      params: { linear: { x: 0.2 } },
      physicalContext: { humanDetected: true },
    };
    const agent = this.stage.site.as("agent");
    for (let votes = 0; votes < 2; votes++) {
      const { escalation } = await agent.execute(request);
      if (!escalation || !(await this.stage.vote({ id: escalation.approvalId }))) return;
    }
    const { action, assignedTier, outcome } = await agent.execute(request);
    this.stage.say(`The agent asks again: ${action} at ${assignedTier}, delivery ${outcome?.status}.`);
  }

  async #estop(): Promise<void> {
    this.stage.step("The e-stop needs no key, and waits for nothing.");
    const { assets, leases } = this.stage.site.as("operator-1");
    if ((await leases.list()).length > 0) {
      const topMps = Math.min(0.4, 0.999 * (await this.#leasedMps()));
      this.#agent.drive(0.4);
      await until("the rover to drive", () => this.rover.body.speedMps >= topMps || this.#agent.refusal);
    }
    this.stage.say(`The rover is ${this.#where()}. Someone types: sint estop`);
    await raise(undefined, { config: join(this.stage.site.dir, "sint.yaml") });
    const { stop } = await until("the stop to be confirmed", async () => {
      const view = await assets.get("rover");
      return view.stop?.status === "confirmed" ? view : undefined;
    });
    this.stage.say(
      `The rover is ${this.#where()}, and odometry has the stop ${stop?.status}. The agent hears "${this.#agent.refusal}".`,
    );
    this.#agent.fallSilent();
    const { estop } = this.stage.site.as("operator-1");
    for (const latch of await estop.list()) await estop.reset(latch);
    this.stage.say("operator-1 signs the reset. The lease stays ended.");
  }
}
