import { isErr, makeReading, type Part, type Reading, validate } from "@sint/core";
import { commandName, type Fields } from "@sint/mavlink-wire";
import { z } from "zod";
import { ALL_TYPES } from "../vehicle/missions.js";
import { COMMAND_TIERS } from "./commands.js";
import { asSent, numberOf, schemaOf } from "./fields.js";
import { flying, type Situation, situationOf } from "./goals.js";
import { type Item, stepOf } from "./mission-items.js";
import { wayThrough } from "./mission-way.js";
import { type Craft, type Flight, plain } from "./order.js";
import { placeOf } from "./places.js";

export const MISSION = "MISSION";
export const MAX_ITEMS = 1000;
export const NOT_OF_AN_ITEM = ["target_system", "target_component", "seq", "mission_type"];
// MAV_MISSION_TYPE
const [FLOWN, FENCE, RALLY] = [0, 1, 2];
const MISSION_COMPLETE = 5;

export const uploadSchema = z.strictObject({
  target_system: z.int().optional(),
  mission_type: z.literal([FLOWN, FENCE, RALLY, ALL_TYPES]).default(FLOWN),
  items: z.array(schemaOf("MISSION_ITEM_INT", NOT_OF_AN_ITEM)).max(MAX_ITEMS),
});

/** ArduPilot keeps its home in the place of the first item. */
const firstOf = ({ autopilot }: Craft) => (autopilot.isPx4 ? 0 : 1);

function commandsOf(craft: Craft, items: readonly Item[]): string[] {
  return [...new Set(items.slice(firstOf(craft)).map((item) => commandName(numberOf(item, "command"))))];
}

function flightThrough(situation: Situation, items: readonly Item[], starts: readonly number[]): Flight | string {
  const way = wayThrough(situation, items, starts);
  if (typeof way === "string") return way;
  const [flight, { angularRadps, returnsFrom }] = [flying(situation, way), way];
  return { ...flight, angularRadps, effect: { ...flight.effect, returnsFrom } };
}

/** From an item, or from wherever the autopilot may take it up. `either` is that, or the start. */
export function flyingMission(situation: Situation, from?: number | "either"): Flight | string {
  const { missions, telemetry } = situation.vehicle;
  const { items = [], digest } = missions.verified ?? {};
  const first = firstOf(situation);
  if (items.length <= first) return "SINT has not verified the vehicle's mission; upload it through SINT";
  if (typeof from === "number" && !items[from]) return `The mission has no item ${from}`;
  const current = telemetry.latest("MISSION_CURRENT");
  if (typeof from !== "number" && typeof current === "string") return current;
  const { seq = 0, mission_state } = typeof current === "string" ? ({} as Record<string, number>) : current;
  const mayRestart =
    from === "either" ||
    missions.isNew ||
    telemetry.isLanded ||
    situation.settings.restarts ||
    mission_state === MISSION_COMPLETE ||
    seq >= items.length - 1;
  const starts =
    typeof from === "number"
      ? [from]
      : [...(mayRestart ? [first] : []), ...(items[seq] ? [seq] : []), missions.chosen ?? []].flat();
  const flight = flightThrough(situation, items, [...new Set(starts.map((index) => Math.max(first, index)))]);
  if (typeof flight === "string") return flight;
  return {
    ...flight,
    parts: commandsOf(situation, items).map(situation.part),
    effect: { ...flight.effect, mission: digest },
  };
}

/** A whole mission, fence or list of rally points. With no items it clears that. */
export function readUpload(craft: Craft, fields: Fields): Reading | string {
  const parsed = validate(uploadSchema, fields);
  if (isErr(parsed)) return parsed.failure.message;
  const { mission_type: type, items: given } = parsed.success;
  const items = given.map((item) => asSent("MISSION_ITEM_INT", item));
  const order = { mission_type: type, items } as unknown as Fields;
  const { telemetry, control } = craft.vehicle;
  const sub = (name: string): Part => craft.part(`${MISSION}/${name}`);
  if (control.mayBeArmed && control.nextPurpose === "mission")
    return "A mission is being flown; hold the vehicle, or leave that mode, first";
  if (type !== FLOWN) {
    const kind = type === FENCE ? "FENCE" : "RALLY";
    const stray = items.findIndex(
      (item) => type === ALL_TYPES || !commandName(numberOf(item, "command")).startsWith(`MAV_CMD_NAV_${kind}_`),
    );
    if (stray >= 0) return `Item ${stray} does not belong in a list of this type`;
    return plain(order, [...(type === RALLY ? [] : [sub("fence")]), ...(type === FENCE ? [] : [sub("rally")])]);
  }
  // Storing a way moves nothing, so the commands that fly it count only when it is started.
  const embedded = commandsOf(craft, items).filter(
    (name) => COMMAND_TIERS.has(name) && COMMAND_TIERS.get(name) !== "T2_ACT",
  );
  const parts = [...(telemetry.isArmed ? [sub("armed")] : []), ...embedded.map(craft.part)];
  if (items.length <= firstOf(craft)) return makeReading("plan", order, { parts });
  const situation = situationOf(craft);
  if (typeof situation === "string") return situation;
  // An item that no way reaches can still be made the current one.
  const steps = items.map((item, index) =>
    index < firstOf(craft) ? {} : stepOf(situation, item, placeOf(situation.fix)),
  );
  const unfit = steps.findIndex((step) => typeof step === "string");
  const flight = flightThrough(situation, items, [firstOf(craft)]);
  if (typeof flight === "string") return flight;
  return unfit >= 0 ? `Item ${unfit}: ${steps[unfit]}` : makeReading("plan", order, { ...flight, parts });
}
