import { err, isErr, makeReading, ok, type Reader } from "@sint/core";
import { stampOf, stampToMs } from "../stamps.js";
import type { RobotState } from "../state/robot-state.js";
import { fieldsOf } from "./messages.js";
import type { Translator } from "./translator.js";

type Params = Readonly<Record<string, unknown>>;

/** A stream's message behind a header, under `key`. The stamp is judged, and a new one is written as it is sent. */
export function stamped({ reader }: Translator, key: string, robot: RobotState): Translator {
  const { baseFrame } = robot.settings;
  const { moves, linear, scale } = reader;

  const read: Reader["read"] = (params, resource) => {
    const message = fieldsOf(params, "A stamped message", "header", key);
    if (typeof message === "string") return err(message);
    const inner = reader.read(message[key], resource);
    if (isErr(inner)) return inner;
    const reading = inner.success;
    // Rest is the same in every frame and at every time.
    if (reading.kind === "stop") return ok(makeReading("stop", { [key]: reading.params }, reading));
    const header = fieldsOf(message.header, "header", "stamp", "frame_id", "seq");
    if (typeof header === "string") return err(header);
    const { frame_id: frame = "", stamp } = header;
    if (typeof frame !== "string" || frame.length > 128) return err("header.frame_id must be the name of a frame");
    if (linear === "directed" && frame !== "" && frame !== baseFrame)
      return err(`header.frame_id must be ${baseFrame}, or empty`);
    const stampMs = stampToMs(stamp);
    if (Number.isNaN(stampMs)) return err("header.stamp must be { sec, nanosec }, in whole numbers");
    const kept = frame && frame !== baseFrame ? { frame, [key]: reading.params } : { [key]: reading.params };
    return ok({ ...reading, params: kept, stampMs: stampMs || undefined });
  };

  return {
    safe: {},
    streams: true,
    reader: {
      moves,
      linear,
      read,
      scale: scale && ((params, ratio) => ({ ...(params as Params), [key]: scale((params as Params)[key], ratio) })),
    },
    encode: (params) => ({
      header: { stamp: stampOf(robot.timeMs()), frame_id: (params as Params).frame ?? baseFrame },
      [key]: (params as Params)[key],
    }),
  };
}
