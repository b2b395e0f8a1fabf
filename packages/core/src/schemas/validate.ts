import type { z } from "zod";
import { fail, ok, type Problem, type Result } from "../result.js";

/** Parses `input`, or names its first fault and where that lies. */
export function validate<T>(schema: z.ZodType<T>, input: unknown): Result<T> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return ok(parsed.data);
  const { path, message } = mostTelling(parsed.error.issues, []);
  const found = path.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), input);
  const text = found === undefined && path.length > 0 ? "is missing" : message.replace(/^Invalid input: /, "");
  return invalidAt(path, text);
}

export function invalidAt(path: readonly PropertyKey[], message: string): Result<never> {
  return fail("INVALID", path.length > 0 ? `${placeOf(path)}: ${message}` : message, path);
}

interface Fault {
  readonly path: PropertyKey[];
  readonly message: string;
}

function mostTelling(issues: readonly z.core.$ZodIssue[], parent: PropertyKey[]): Fault {
  // A misspelt key also makes the right one missing, and the misspelling is the more useful of the two.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys") return { path: [...path, issue.keys[0] ?? ""], message: "unknown field" };
  if (issue.code === "invalid_key") return mostTelling(issue.issues, path);
  if (issue.code === "invalid_union") {
    const fitting = issue.errors.filter((branch) =>
      branch.every(({ code, path }) => path.length > 0 || code === "unrecognized_keys"),
    );
    const [nearest] = fitting.sort((a, b) => a.length - b.length);
    if (nearest) return mostTelling(nearest, path);
  }
  return { path, message: issue.message };
}

/** The same fault, found inside the part of a larger input that lies at `parent`. */
export function within(parent: readonly PropertyKey[], { code, message, path = [] }: Problem): Result<never> {
  const place = placeOf(path);
  const bare = place && message.startsWith(`${place}: `) ? message.slice(place.length + 2) : message;
  return fail(code, `${placeOf([...parent, ...path])}: ${bare}`, [...parent, ...path]);
}

function placeOf(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key).slice(0, 100)}`));
  return steps.join("").replace(/^\./, "");
}
