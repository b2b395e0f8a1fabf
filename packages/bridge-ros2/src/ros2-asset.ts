import type { BridgedAsset } from "@sint/gate-policy-gateway";
import { Rosapi } from "./agents/rosapi.js";
import type { Premises } from "./agents/session.js";
import { RobotLink } from "./link/robot-link.js";
import type { Transport } from "./link/transport.js";
import { KINDS, NAME, nameOf, resourceOf } from "./names.js";
import { emptyReader } from "./readers/by-type.js";
import type { Robot } from "./robot.js";

/** What the kernel needs of one robot. */
export class Ros2Asset implements BridgedAsset, Premises {
  readonly scheme = "ros2";
  readonly fedFailsafe = "lockTopic";
  readonly rules: BridgedAsset["rules"];
  readonly safeCommands: BridgedAsset["safeCommands"];
  readonly state: BridgedAsset["state"];
  readonly startMs: number | undefined;
  readonly recorded: object;
  readonly link: RobotLink;
  readonly rosapi: Rosapi;

  constructor(
    readonly robot: Robot,
    transport: Transport,
  ) {
    const { asset, interfaces, state } = robot;
    const actions = interfaces.filter(({ kind }) => kind === "actions");
    const cancels = actions.map(({ resource }) => ({ resource, action: "cancel", params: {} }));
    this.rules = [
      { resource: resourceOf(asset, "/**"), actions: ["subscribe"], tier: "T0_OBSERVE" },
      ...interfaces.map(({ rule, reader }) => ({ ...rule, reader })),
      // A stop ends all of an asset's motions. A goal that moves nothing is cancelled by itself, or by an e-stop.
      ...actions.map(({ resource, holds }) => ({
        resource,
        actions: ["cancel"],
        tier: "T1_PREPARE" as const,
        reader: emptyReader(holds ? "stop" : "opaque"),
      })),
    ];
    this.safeCommands = [
      ...cancels,
      ...interfaces.flatMap(({ kind, resource, safe: params, stops }) =>
        params === undefined
          ? []
          : { resource, action: KINDS[kind].action, params, stops: stops.map((name) => resourceOf(asset, name)) },
      ),
    ];
    this.state = state.sources;
    this.startMs = transport.startMs;
    const { topics, services, actions: goals, reports, frame, odometry, jointStates, wrench } = state.settings;
    this.recorded = JSON.parse(
      JSON.stringify({ topics, services, actions: goals, reports, frame, odometry, jointStates, wrench }),
    );
    this.link = new RobotLink(robot, transport);
    this.rosapi = new Rosapi(robot, transport);
  }

  carries(resource: string, action: string): boolean {
    const name = nameOf(resource);
    if (resource !== resourceOf(this.robot.asset, name) || !NAME.test(name)) return false;
    return action === "subscribe" || this.robot.find(action, name) !== undefined;
  }
}
