import { err, makeReading, norm, ok } from "@sint/core";
import { vectorsOf } from "./messages.js";
import type { Translator } from "./translator.js";

export const wrench: Translator = {
  safe: {},
  streams: true,
  reader: {
    moves: true,
    linear: "none",
    read(params) {
      const vectors = vectorsOf(params, "A Wrench", "force", "torque");
      if (typeof vectors === "string") return err(vectors);
      const [force, torque] = vectors;
      const [forceNewtons, torqueNm] = [norm(force.x, force.y, force.z), norm(torque.x, torque.y, torque.z)];
      const kind = forceNewtons === 0 && torqueNm === 0 ? "stop" : "motion";
      return ok(makeReading(kind, { force, torque }, { streamed: true, forceNewtons, torqueNm }));
    },
  },
};
