import { existsSync } from "node:fs";
import { Halt, type Options } from "./report.js";

export function configPath({ config, url }: Options): string {
  if (config !== undefined || existsSync("sint.yaml")) return config ?? "sint.yaml";
  const others = url ? "This command needs one: give --config FILE" : "Give --config FILE or --url URL";
  throw new Halt("INVALID", `There is no sint.yaml in this folder. ${others}, or run sint init`);
}
