import type { Command } from "@sint/core";
import type { Delivery } from "@sint/gate-policy-gateway";
import type { Fields } from "@sint/mavlink-wire";
import { writeParameter } from "../parameters.js";
import type { Item } from "../readers/mission-items.js";
import type { Effect, Order } from "../readers/order.js";
import { isSlight, MISSION, nameOf } from "../readers/rules.js";
import { ANSWER_MS, type Source } from "./sender.js";
import type { Vehicle } from "./vehicle.js";

const [ACCEPTED, IN_PROGRESS] = [0, 5];
const DONE: Delivery = { status: "done" };

const failed = (detail: string): Delivery => ({ status: "failed", detail });

/** Takes an allowed command to its vehicle, and sees it through. */
export class Courier {
  /** What agents have set since it was armed. These take the place of its parameters. */
  asked: NonNullable<Effect["sets"]> = {};

  constructor(private readonly vehicle: Vehicle) {}

  forgetSpeeds(): void {
    this.asked = {};
  }

  async deliver({ resource, params, envelope }: Command): Promise<Delivery> {
    const { sender, control, missions, telemetry, pacer } = this.vehicle;
    const [name, { effect, ...fields }] = [nameOf(resource), params as Order];
    const from = envelope as Source | undefined;
    // What only reads or prepares leaves room for what flies.
    if (!telemetry.isAlive || sender.load > (isSlight(name) && !effect ? 0.5 : 1))
      return failed("the link to the vehicle is down, or congested");
    if (name === MISSION) {
      const isFlown =
        control.mayBeArmed &&
        (telemetry.purpose === "mission" || control.isExpected(telemetry.autopilot?.modes.mission));
      return isFlown
        ? failed("a mission is being flown")
        : missions.upload(fields.mission_type as number, fields.items as unknown as Item[]);
    }
    if (!effect) return this.#send(name, fields, from);
    if (effect.mission && effect.mission !== missions.verified?.digest)
      return failed("the mission has changed since it was judged");

    if (effect.isIdle && control.nextPurpose === "guided") return failed("the mode has changed since it was judged");

    const [{ turn }, isSetpoint] = [control, name.startsWith("SET_POSITION_TARGET")];
    const isNewWay = isSetpoint ? !effect.isIdle && !effect.pace?.mustSet : effect.pace || effect.mode !== undefined;
    if (isNewWay || effect.sets) pacer.end();
    if (!from) this.vehicle.commander = undefined;
    control.sending(effect);
    if (effect.starts !== undefined) missions.choose(effect.starts);
    // Before the answer, as a goal that is judged meanwhile follows it on the wire.
    const before = this.asked;
    if (effect.sets) this.asked = { ...before, ...effect.sets };
    const delivery = await this.#send(name, fields, from);
    if (delivery.status === "failed") {
      control.refused(effect);
      if (effect.sets) this.asked = before;
    }
    if (delivery.result !== undefined) control.ended();
    if (delivery.status !== "done" || control.turn !== turn) return delivery;

    const { mode, pace } = effect;
    // SET_MODE has no answer to count on, and an autopilot forgets a speed as it changes mode.
    if (mode !== undefined && (name === "SET_MODE" || pace?.mustSet) && !(await control.untilIn(mode, ANSWER_MS)))
      return { ...delivery, status: "unknown", detail: "no heartbeat showed the mode" };
    if (mode !== undefined || effect.arms) sender.askHeartbeat();
    if (!pace?.mustSet || control.turn !== turn || (isSetpoint && control.nextPurpose !== "guided")) return delivery;
    const isTaken = await (isSetpoint ? pacer.follow(pace.levelMps) : pacer.set(pace.levelMps));
    return isTaken ? delivery : failed("the vehicle did not take the speed that it must keep to");
  }

  /** The `result` of a command is the vehicle's ACK. */
  async #send(name: string, fields: Fields, from: Source | undefined): Promise<Delivery> {
    const { sender, telemetry, feeds, settings } = this.vehicle;
    if (name === "PARAM_SET") {
      const addressed = { target_component: telemetry.component, ...fields, target_system: settings.systemId };
      sender.packet(writeParameter(addressed, telemetry.autopilot?.isPx4 ?? false), from);
      // No goal is judged by the old value while the new one is on its way.
      telemetry.parameters.delete(fields.param_id as string);
    } else if (!name.startsWith("MAV_CMD_")) sender.message(name, fields, from);
    else {
      const ack = await sender.command(name, fields, from);
      if (!ack) return { status: "unknown", detail: "the vehicle did not answer" };
      if (ack.result === ACCEPTED || ack.result === IN_PROGRESS) return { status: "done", result: ack };
      return { ...failed(`the vehicle refused it (MAV_RESULT ${ack.result})`), result: ack };
    }
    // A group's rate is also that of the messages in it which SINT needs.
    if (name === "REQUEST_DATA_STREAM") feeds.ask(true);
    return DONE;
  }
}
