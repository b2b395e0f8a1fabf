import { BODY_FRAME, err, makeReading, norm, ok } from "@sint/core";
import { scaleVector, type Vector3, vectorsOf } from "./messages.js";
import type { Translator } from "./translator.js";

export const twist: Translator = {
  safe: {},
  streams: true,
  reader: {
    moves: true,
    linear: "directed",
    read(params) {
      const vectors = vectorsOf(params, "A Twist", "linear", "angular");
      if (typeof vectors === "string") return err(vectors);
      const [linear, angular] = vectors;
      const speedMps = norm(linear.x, linear.y, linear.z);
      const angularRadps = norm(angular.x, angular.y, angular.z);
      const velocity = { frame: BODY_FRAME, x: linear.x, y: linear.y, z: linear.z, yawRadps: angular.z };
      const kind = speedMps === 0 && angularRadps === 0 ? "stop" : "motion";
      return ok(makeReading(kind, { linear, angular }, { streamed: true, speedMps, angularRadps, velocity }));
    },
    scale(params, ratio) {
      const { linear, angular } = params as Record<"linear" | "angular", Vector3>;
      return { linear: scaleVector(linear, ratio), angular: scaleVector(angular, ratio) };
    },
  },
};
