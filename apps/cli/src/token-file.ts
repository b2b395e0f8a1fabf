import { dirname, resolve } from "node:path";
import { isErr, parseStrictJson, type Result } from "@sint/core";
import { readFenceFile, type TokenDraft } from "@sint/gate-capability-tokens";
import { readWith, readYaml, type WrittenFile } from "@sint/gateway-server";
import { must } from "./report.js";

/** A token's file as a person wrote it. `geofence: { file: … }` gives way to that file's areas, since only they are signed. */
export function readDraft(path: string): WrittenFile & { readonly value: TokenDraft } {
  const written = must(readYaml(path));
  const draft = written.value as TokenDraft | null;
  const { file, ...rest } = Object(draft?.constraints?.geofence);
  if (typeof file !== "string") return { ...written, value: draft as TokenDraft };
  const drawn = must(readWith(resolve(dirname(path), file), readFence));
  const areas = (key: "include" | "exclude") => [drawn[key] ?? [], rest[key] ?? []].flat();
  const geofence = { ...drawn, ...rest, include: areas("include"), ...(rest.exclude && { exclude: areas("exclude") }) };
  return { ...written, value: { ...draft, constraints: { ...draft?.constraints, geofence } } };
}

function readFence(text: string): ReturnType<typeof readFenceFile> {
  const document = parseStrictJson(text);
  return isErr(document) ? (document as Result<never>) : readFenceFile(document.success);
}
