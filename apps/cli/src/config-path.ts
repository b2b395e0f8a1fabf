import { existsSync } from "node:fs";
import { Halt, type Options } from "./report.js";

export function configPath({ config }: Options): string {
  if (config !== undefined || existsSync("sint.yaml")) return config ?? "sint.yaml";
  throw new Halt("INVALID", "There is no sint.yaml in this folder. Give --config FILE or --url URL, or run sint init");
}
