import { randomUUID } from "node:crypto";
import { invalidAt, isErr, norm, ok, type Result, rankOf, type StateReport } from "@sint/core";
import type { Heard } from "../heard.js";
import { json } from "../plain/payloads.js";
import type { Channel, Machine, Profile, Watch } from "../profile.js";
import type { Vda5050Settings } from "../settings.js";
import { assetOf } from "../topics.js";
import { mayMove, STANDARD_TIERS } from "./actions.js";
import { STATE_MAX_AGE_MS } from "./activity.js";
import { type Action, HEADER, type Movement, type Order, stateSchema, visualizationSchema } from "./messages.js";
import { instantActionsReader, orderReader } from "./readers.js";
import { Vehicle } from "./vehicle.js";

const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z$/;
const IN_CONTROL = ["AUTOMATIC", "SEMIAUTOMATIC"];
const PATH = ["vda5050"];

interface Header {
  readonly headerId?: number;
  readonly timestamp?: string;
}

const decode: Channel["decode"] = (payload, asset) => {
  const decoded = json.decode(payload, asset);
  if (isErr(decoded)) return decoded;
  const { params } = decoded.success;
  const { headerId, timestamp } = Object(params);
  for (const key of HEADER) Reflect.deleteProperty(Object(params), key);
  // A vehicle may drop a message over either, and the next stop takes its headerId from this one.
  const header: Header = {
    headerId: Number.isInteger(headerId) && headerId >= 0 && headerId < 2 ** 32 ? headerId : undefined,
    timestamp:
      typeof timestamp === "string" && TIMESTAMP.test(timestamp) && Date.parse(timestamp) ? timestamp : undefined,
  };
  return ok({ params, header });
};

/** `isStill` is what the vehicle says of itself where it gives no velocity. */
function movementOf({ agvPosition, mobileRobotPosition, velocity }: Movement, isStill: boolean): StateReport {
  const at = agvPosition ?? mobileRobotPosition;
  const isKnown = at && (at.positionInitialized ?? at.localized) && at.mapId.length > 0 && at.mapId.length <= 128;
  const { vx, vy = 0, omega } = velocity?.vx === undefined && isStill ? { vx: 0, omega: 0 } : (velocity ?? {});
  const courseRad = isKnown && vx !== undefined ? at.theta + Math.atan2(vy, vx) : undefined;
  return {
    position: isKnown ? { frame: at.mapId, x: at.x, y: at.y, headingRad: at.theta } : undefined,
    speed:
      vx === undefined ? undefined : { linearMps: norm(vx, vy), angularRadps: omega && Math.abs(omega), courseRad },
  };
}

export function vda5050Profile(settings: Vda5050Settings): Result<Profile> {
  const { topic, humanSpeedMps, maxAgeMs } = settings;
  const version = [...String(settings.version).split("."), 0, 0].slice(0, 3).join(".");
  const [order, instant] = [`${topic}/order`, `${topic}/instantActions`];
  const parts = { ...STANDARD_TIERS };
  for (const [type, tier] of Object.entries(settings.actions)) {
    const lowest = Object.hasOwn(parts, type) ? parts[type] : undefined;
    if (lowest && rankOf(tier) < rankOf(lowest))
      return invalidAt([...PATH, "actions", type], `cannot be below ${lowest}`);
    parts[type] = tier;
  }
  const vehicles = new Map<string, Vehicle>();
  const vehicleOf = (asset: string) =>
    vehicles.get(asset) ?? (vehicles.set(asset, new Vehicle()).get(asset) as Vehicle);
  const vehicleAt = (resource: string) => vehicleOf(assetOf(resource));

  /** A vehicle may go by the version to read an edge's speed, so that is always the configured one. */
  function message(machine: Machine, kind: string, body: object, given: Header = {}): string {
    const [manufacturer, serialNumber] = machine.topic(topic).split("/").slice(-2);
    const headerId = vehicleOf(machine.name).headerId(kind, given.headerId);
    const timestamp = given.timestamp ?? new Date().toISOString();
    return JSON.stringify({ headerId, timestamp, version, manufacturer, serialNumber, ...body });
  }

  /** SINT's own get a new id each time, since a vehicle may ignore one that it has seen. */
  function encodeActions(params: unknown, machine: Machine, header?: Header): string | undefined {
    const { activity } = vehicleOf(machine.name);
    const actions = (params as { actions: (Partial<Action> & Pick<Action, "actionType">)[] }).actions
      // A stop is sent until it is confirmed, and a cancel that the vehicle has would only raise an error there.
      .filter(({ actionType, actionId = "" }) => actionType !== "cancelOrder" || !activity.isListed(actionId))
      // One that blocks would wait for the actions that are running.
      .map((action) => ({
        ...action,
        actionId: action.actionId ?? `sint-${randomUUID()}`,
        blockingType: action.blockingType ?? "NONE",
      }));
    if (actions.length === 0) return undefined;
    for (const action of actions) activity.sent("instantActions", action, mayMove(action.actionType, settings.actions));
    // Vehicles of 2.0 read the list under either name, and a stop has to reach both kinds.
    const body = version.startsWith("2.0.") ? { actions, instantActions: actions } : { actions };
    return message(machine, "instantActions", body, header);
  }

  function encodeOrder(params: unknown, machine: Machine, header?: Header): string | undefined {
    return vehicleOf(machine.name).sent(params as Order)
      ? message(machine, "order", params as Order, header)
      : undefined;
  }

  function hearMovement(movement: Movement, isStill: boolean, machine: Machine, atMs: number): void {
    const report = movementOf(movement, isStill);
    if (report.position) vehicleOf(machine.name).position = [report.position.x, report.position.y];
    machine.report(report, atMs);
  }

  function hearState({ value, retained, atMs }: Heard, machine: Machine): void {
    const { data: state } = stateSchema.safeParse(value);
    if (!state || retained) return;
    const vehicle = vehicleOf(machine.name);
    vehicle.told(state, atMs);
    const { eStop, activeEmergencyStop } = state.safetyState;
    if (vehicle.isDone) machine.arrived();
    machine.report(
      { interlock: (eStop ?? activeEmergencyStop) !== "NONE" || !IN_CONTROL.includes(state.operatingMode) },
      atMs,
    );
    hearMovement(state, !state.driving, machine, atMs);
    machine.readBack([["paused", state.paused ?? false]], atMs);
  }

  const watches: Omit<Watch, "path">[] = [
    {
      topic: `${topic}/state`,
      state: [
        { reports: ["position", "speed"], maxAgeMs },
        { reports: ["interlock", "setpoints"], maxAgeMs: Math.max(maxAgeMs, STATE_MAX_AGE_MS) },
      ],
      setpoints: ["paused"],
      hear: hearState,
    },
    {
      topic: `${topic}/visualization`,
      state: [],
      hear({ value, retained, atMs }, machine) {
        const { data } = visualizationSchema.safeParse(value);
        if (data && !retained) hearMovement(data, vehicleOf(machine.name).state?.driving === false, machine, atMs);
      },
    },
    {
      topic: `${topic}/connection`,
      state: [],
      tellsPresence: true,
      hear({ value }, machine) {
        const isOnline = Object(value).connectionState === "ONLINE";
        machine.present(isOnline);
        const request = isOnline && encodeActions({ actions: [{ actionType: "stateRequest" }] }, machine);
        if (request) machine.ask(machine.topic(instant), request);
      },
    },
  ];

  return ok({
    topics: [`${topic}/#`],
    channels: [
      {
        topic: order,
        path: PATH,
        rule: { tier: "T2_ACT", humanSpeedMps },
        parts,
        isSequential: true,
        reader: orderReader(settings, vehicleAt),
        decode,
        encode: encodeOrder,
      },
      {
        topic: instant,
        path: PATH,
        rule: { tier: "T0_OBSERVE", humanSpeedMps },
        parts,
        reader: instantActionsReader(settings, vehicleAt),
        decode,
        encode: encodeActions,
      },
    ],
    watches: watches.map((watch) => ({ ...watch, path: PATH })),
    // A cancel lets the vehicle drive on to the next node.
    safe: [{ topic: instant, params: { actions: [{ actionType: "startPause" }] }, stops: [order] }],
    // It refuses a new order while it has one, and drives on.
    stopsRestrain: true,
    atMostOnce: true,
  });
}
