import { fail, messageOf, ok, type Result } from "./result.js";

export const MAX_JSON_DEPTH = 32;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
/** Folds `[` onto `{` and `]` onto `}`. */
const BRACKET_BIT = 0x20;
const OPEN = 0x7b;
const CLOSE = 0x7d;

/** JSON that every parser reads alike: no repeated key, no `__proto__`, and bounded depth. */
export function parseStrictJson(text: string): Result<unknown> {
  const keysWritten = countWrittenKeys(text);
  if (keysWritten < 0) return fail("INVALID", `The JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (thrown) {
    return fail("INVALID", `Not valid JSON: ${messageOf(thrown)}`);
  }
  return countKeptKeys(value) === keysWritten ? ok(value) : fail("INVALID", nameTheBadKey(text));
}

export function isTooDeep(text: string): boolean {
  return countWrittenKeys(text) < 0;
}

/** The colons outside strings, or -1 past the depth limit. */
function countWrittenKeys(text: string): number {
  let keys = 0;
  let depth = 0;
  for (let i = 0; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char === QUOTE) i = endOfString(text, i);
    else if (char === COLON) keys++;
    else if ((char | BRACKET_BIT) === CLOSE) depth--;
    else if ((char | BRACKET_BIT) === OPEN && ++depth > MAX_JSON_DEPTH) return -1;
  }
  return keys;
}

function endOfString(text: string, start: number): number {
  let i = start + 1;
  for (; i < text.length; i++) {
    const char = text.charCodeAt(i);
    if (char === QUOTE) break;
    if (char === BACKSLASH) i++;
  }
  return i;
}

function countKeptKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let keys = 0;
  if (Array.isArray(value)) {
    for (const item of value) keys += countKeptKeys(item);
    return keys;
  }
  for (const key in value) {
    if (key !== "__proto__") keys += 1 + countKeptKeys((value as Record<string, unknown>)[key]);
  }
  return keys;
}

function nameTheBadKey(text: string): string {
  const objects: Set<string>[] = [];
  let lastString = "";
  for (let i = 0; i < text.length; i++) {
    if (text[i] === "{") objects.push(new Set());
    else if (text[i] === "}") objects.pop();
    else if (text[i] === '"') {
      const end = endOfString(text, i);
      lastString = text.slice(i, end + 1);
      i = end;
    } else if (text[i] === ":") {
      const key: string = JSON.parse(lastString);
      if (objects.at(-1)?.has(key)) return `The JSON key ${JSON.stringify(key.slice(0, 100))} is repeated`;
      objects.at(-1)?.add(key);
    }
  }
  return 'The JSON key "__proto__" is not allowed';
}
