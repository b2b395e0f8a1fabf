import { readFileSync, statSync } from "node:fs";
import { fail, isErr, messageOf, ok, type Problem, parseStrictJson, type Result } from "@sint/core";
import { keyIdFromPem, SigningKey } from "@sint/gate-capability-tokens";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";

const MAX_FILE_BYTES = 16 << 20;

export function readText(path: string): Result<string> {
  try {
    if (statSync(path).size > MAX_FILE_BYTES)
      return fail("TOO_LARGE", `${path}: the file is over ${MAX_FILE_BYTES >> 20} MB`);
    return ok(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
  } catch (thrown) {
    const known: Record<string, string> = {
      ENOENT: "there is no such file",
      EISDIR: "this is a folder, not a file",
      ERR_ENCODING_INVALID_ENCODED_DATA: "the file is not UTF-8 text; save it as UTF-8",
    };
    return fail("INVALID", `${path}: ${known[Object(thrown).code] ?? messageOf(thrown)}`);
  }
}

/** Reads a file with `parse`, whose failure gets the file's name. */
export function readWith<T>(path: string, parse: (text: string) => Result<T>): Result<T> {
  const text = readText(path);
  if (isErr(text)) return fail(text.failure.code, text.failure.message);
  const parsed = parse(text.success);
  return isErr(parsed) ? fail(parsed.failure.code, `${path}: ${parsed.failure.message}`) : parsed;
}

export function readJson(path: string): Result<unknown> {
  return readWith(path, parseStrictJson);
}

export function readSigningKey(path: string): Result<SigningKey> {
  return readWith(path, SigningKey.fromPem);
}

export function isKeyId(text: string): boolean {
  return /^[0-9a-f]{64}$/i.test(text);
}

/** From a `.pub` file, or the id itself. */
export function readKeyId(pathOrId: string): Result<string> {
  return isKeyId(pathOrId) ? ok(pathOrId.toLowerCase()) : readWith(pathOrId, keyIdFromPem);
}

const ODD_SPACES: Readonly<Record<string, string>> = {
  "\t": "tab",
  "\r": "carriage return",
  "\u00a0": "no-break space",
};

/** What breaks YAML is often a character that cannot be seen. */
function showSpaces(line: string): string {
  return line.replace(/[^\S ]|\p{Cf}/gu, (char) => `<${ODD_SPACES[char] ?? `U+${char.charCodeAt(0).toString(16)}`}>`);
}

/** A YAML or JSON file that a person wrote. */
export interface WrittenFile {
  readonly value: unknown;
  /** The problem, with the file and the line that its path leads to. */
  locate(problem: Problem): Result<never>;
}

export function readYaml(path: string): Result<WrittenFile> {
  const text = readText(path);
  if (isErr(text)) return fail(text.failure.code, text.failure.message);
  const lineCounter = new LineCounter();
  const document = parseDocument(text.success, { lineCounter, merge: true, prettyErrors: false });
  const at = (offset: number) => `${path}:${lineCounter.linePos(offset).line}`;
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const line = text.success.split("\n")[lineCounter.linePos(fault.pos[0]).line - 1] ?? "";
    return fail("INVALID", `${at(fault.pos[0])}: ${fault.message}, in "${showSpaces(line.trimEnd().slice(0, 80))}"`);
  }
  if (!document.contents) return fail("INVALID", `${path}: the file is empty`);

  function locate({ code, message, path: keys = [] }: Problem): Result<never> {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0] ?? 0;
    for (const key of keys) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = isSeq(node) ? node.items[key as number] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return fail(code, `${at(offset)}: ${message}`);
  }
  try {
    return ok({ value: document.toJS({ maxAliasCount: 20_000 }), locate });
  } catch (thrown) {
    return fail("INVALID", `${path}: ${messageOf(thrown)}`);
  }
}
