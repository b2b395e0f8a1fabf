import type { Problem, Result } from "@sint/core";
import { inert } from "@sint/core/portable";

/** What a command has to say: `json` under `--json`, and `text` otherwise. `no` makes the exit status 1. */
export interface Report {
  readonly json: unknown;
  readonly text: string;
  readonly no?: boolean;
}

export interface Options {
  readonly config?: string;
  readonly url?: string;
  readonly json?: boolean;
  readonly scope?: string;
  readonly key?: string;
}

/** Ends a command. The client throws, so at this outermost layer every failure travels the same way. */
export class Halt extends Error {
  constructor(
    readonly code: Problem["code"],
    message: string,
  ) {
    super(message);
  }
}

export function must<T>(result: Result<T>): T {
  if (result._tag === "Success") return result.success;
  throw new Halt(result.failure.code, result.failure.message);
}

/** The gateway was asked, and said no. Anything else means that the command could not run. */
export function isRefusal(thrown: unknown): boolean {
  return ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND", "REFUSED"].includes(Object(thrown).code);
}

export function print({ json, text, no }: Report, options: Options): void {
  const output = options.json ? JSON.stringify(json) : inert(text);
  if (output) process.stdout.write(`${output}\n`);
  if (no) process.exitCode = 1;
}

export function printFailure(thrown: unknown, options: Options): void {
  const { code = "UNAVAILABLE", message = String(thrown) } = Object(thrown);
  if (options.json) process.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
  process.stderr.write(`sint: ${inert(message)}\n`);
  process.exitCode = isRefusal(thrown) ? 1 : 2;
}

export function table(head: readonly string[], rows: readonly (readonly unknown[])[], empty: string): string {
  if (rows.length === 0) return empty;
  const cells = [head, ...rows].map((row) => row.map((cell) => String(cell ?? "").replaceAll("\n", "\\n")));
  const widths = head.map((_, column) => cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** A list that may be as long as a fleet. */
export function someOf(names: readonly string[]): string {
  return names.slice(0, 10).join(", ") + (names.length > 10 ? ` and ${names.length - 10} more` : "");
}

export function shortKey(id: string): string {
  return `${id.slice(0, 12)}…`;
}

export function timeLeft(expiresAt: number): string {
  return `${Math.max(0, Math.round((expiresAt - Date.now()) / 1000))} s`;
}

/** Passes chunks on, and on a terminal shows how far they have come. */
export async function* withProgress(
  chunks: AsyncIterable<Uint8Array>,
  verb: string,
  totalBytes?: number,
): AsyncGenerator<Uint8Array> {
  let [bytes, shownAtMs] = [0, performance.now()];
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (process.stderr.isTTY && performance.now() - shownAtMs > 200) {
        shownAtMs = performance.now();
        process.stderr.write(
          `\r${verb} ${Math.floor(bytes / 2 ** 20)}${totalBytes ? ` of ${Math.ceil(totalBytes / 2 ** 20)}` : ""} MB`,
        );
      }
      yield chunk;
    }
  } finally {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}
