import { type AssetSpec, allOk, err, hasRates, invalidAt, isErr, ok, type Result, type Rule, within } from "@sint/core";
import { fullType, KINDS, type Kind, NAME, resourceOf } from "./names.js";
import { planOf, speedLimitOf, translatorOf } from "./readers/by-type.js";
import type { Translator } from "./readers/translator.js";
import type { CommandSettings, Ros2Entry } from "./settings.js";
import { RobotState } from "./state/robot-state.js";

export type Entry = Ros2Entry & Pick<AssetSpec, "failsafe" | "brakingMps2" | "safeCommands">;

/** A topic, a service or an action that agents may command. */
export interface Interface extends Translator {
  readonly kind: Kind;
  readonly name: string;
  readonly type: string;
  readonly resource: string;
  readonly rule: Rule;
  /** Whether what it starts ends with its authority. */
  readonly holds: boolean;
  /** Its safe command, as its reader has read it. */
  readonly safeParams: unknown;
  /** The others that its safe command makes safe. */
  readonly stops: readonly string[];
  readonly timeoutMs: number;
}

/** One robot, as its configuration describes it. */
export interface Robot {
  readonly asset: string;
  readonly state: RobotState;
  readonly interfaces: readonly Interface[];
  /** Every topic that SINT publishes on, and its type. */
  readonly published: ReadonlyMap<string, string>;
  readonly lockTopic: string | undefined;
  /** By what a token calls its use. */
  find(action: string, name: string): Interface | undefined;
}

const USUAL = { topics: { "/cmd_vel": { type: "geometry_msgs/msg/Twist" } } };
/** These can change what any later command does. */
const WEIGHTY =
  /^(rcl_interfaces\/srv\/Set|lifecycle_msgs\/srv\/Change|composition_interfaces\/|controller_manager_msgs\/srv\/(?!List))/;
const RESERVED: readonly (readonly [RegExp, string])[] = [
  [/\/(clock|tf|tf_static|initialpose)$/, "would let an agent say when or where the robot is"],
  [/\/goal_pose$/, "starts a goal that nobody can cancel; list the action /navigate_to_pose instead"],
  [/\/_action\//, "is a part of an action; list that under actions"],
  [/^\/(rosapi|sint)\//, "is answered by SINT itself"],
];

export function compileRobot(asset: string, entry: Entry): Result<Robot> {
  const given: Partial<Pick<Entry, Kind>> = entry.topics || entry.services || entry.actions ? entry : USUAL;
  const listed = (Object.keys(KINDS) as Kind[]).flatMap((kind) =>
    Object.entries(given[kind] ?? {}).map(([name, settings]) => ({
      kind,
      name,
      settings: { ...settings, type: fullType(settings.type, kind) },
    })),
  );
  const state = RobotState.compile(
    entry,
    [...new Set(listed.flatMap(({ settings }) => settings.joints ?? []))],
    listed.flatMap(({ settings }) => planOf(settings) ?? []),
  );
  if (isErr(state)) return err(state.failure);

  const { failsafe } = entry;
  const lockTopic = typeof failsafe === "object" && failsafe.kind === "lockTopic" ? failsafe.topic : undefined;
  if (lockTopic && !NAME.test(lockTopic))
    return invalidAt(["failsafe", "topic"], "expected a topic such as /sint_lock");
  const published = new Map(lockTopic ? [[lockTopic, "std_msgs/msg/Bool"]] : []);
  for (const topic of listed.flatMap(({ settings }) => speedLimitOf(settings) ?? []))
    published.set(topic, "nav2_msgs/msg/SpeedLimit");
  const own = new Set([...published.keys(), ...state.success.watches.map(({ topic }) => topic)]);

  const compiled = allOk(
    listed.map(({ kind, name, settings }) => {
      const isOwn = kind === "topics" && (own.has(name) || settings.type === "nav2_msgs/msg/SpeedLimit");
      const why = isOwn ? "is one that SINT relies on" : RESERVED.find(([pattern]) => pattern.test(name))?.[1];
      if (why) return invalidAt([kind, name], `cannot be given to agents, as it ${why}`);
      const made = compileInterface({ asset, kind, name }, settings, state.success, entry.brakingMps2 ?? 0);
      return isErr(made) ? within([kind, name], made.failure) : made;
    }),
  );
  if (isErr(compiled)) return err(compiled.failure);
  const interfaces = compiled.success;
  const stopped = checkStops(interfaces, entry);
  if (isErr(stopped)) return err(stopped.failure);
  for (const { kind, name, type } of interfaces) if (kind === "topics") published.set(name, type);
  const byUse = new Map(interfaces.map((each) => [KINDS[each.kind].action + each.name, each]));
  const find: Robot["find"] = (action, name) => byUse.get((action === "cancel" ? "send_goal" : action) + name);
  return ok({ asset, state: state.success, interfaces, published, lockTopic, find });
}

function compileInterface(
  { asset, kind, name }: { asset: string; kind: Kind; name: string },
  settings: CommandSettings,
  robot: RobotState,
  brakingMps2: number,
): Result<Interface> {
  const { type, humanSpeedMps, stop, stops = [], timeoutMs = 5000 } = settings;
  if (!type.includes(`/${KINDS[kind].folder}/`)) return invalidAt(["type"], `is not a type of ${kind}`);
  if (settings.timeoutMs && kind !== "services") return invalidAt(["timeoutMs"], "is for services");
  const translator = translatorOf(settings, { robot, brakingMps2 });
  if (isErr(translator)) return err(translator.failure);
  const { reader, safe = settings.safe } = translator.success;
  if (settings.safe !== undefined && (kind === "actions" || safe !== settings.safe))
    return invalidAt(["safe"], `has no effect on a ${type}`);
  const reading = safe === undefined ? undefined : reader.read(safe, "");
  if (reading && isErr(reading)) return invalidAt(["safe"], reading.failure);
  if (reading && hasRates(reading.success)) return invalidAt(["safe"], "is itself a motion");
  if (safe === undefined && settings.stops) return invalidAt(["safe"], "is missing");
  const tier = settings.tier ?? (WEIGHTY.test(type) ? "T3_COMMIT" : "T2_ACT");
  if (tier === "T0_OBSERVE" && kind !== "services") return invalidAt(["tier"], "is for reads; use T1_PREPARE or above");
  // A goal that SINT cannot read may well move the robot.
  const reverts = settings.reverts ?? (kind === "actions" && !reader.moves && tier !== "T1_PREPARE");
  const resource = resourceOf(asset, name);
  const rule = {
    ...{ resource, actions: [KINDS[kind].action], tier },
    ...(humanSpeedMps && { humanSpeedMps }),
    ...(reverts && { reverts }),
    ...(stop === "safeValue" && { stop }),
  };
  const holds = reader.moves || reverts;
  const safeParams = reading?.success.params;
  return ok({ ...translator.success, kind, name, type, resource, rule, holds, safe, safeParams, stops, timeoutMs });
}

/** An action's safe command is its cancel. */
function checkStops(interfaces: readonly Interface[], { safeCommands }: Entry): Result<void> {
  for (const { kind, name, safe, stops, holds, rule } of interfaces) {
    const stray = stops.find((each) => !interfaces.some((other) => other.name === each));
    if (stray) return invalidAt([kind, name, "stops"], `${stray} is not among the topics and services`);
    const isStopped =
      safe !== undefined || safeCommands.length > 0 || interfaces.some((each) => each.stops.includes(name));
    if (kind !== "actions" && (holds || rule.stop) && !isStopped)
      return invalidAt(
        [kind, name, "safe"],
        "is missing; give the message that ends it, or name it in another's stops",
      );
  }
  return ok(undefined);
}
