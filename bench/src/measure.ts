import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isErr, type Result } from "@sint/core";

export interface Row {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** The peer or floor of the same run, in the same unit. */
  readonly baseline?: { readonly name: string; readonly value: number };
  readonly ratio?: number;
  readonly note?: string;
  readonly target: string;
  readonly met: boolean;
}

export function atLeastTimes(
  name: string,
  value: number,
  unit: string,
  baseline: [string, number],
  times: number,
): Row {
  const ratio = value / baseline[1];
  return {
    name,
    value,
    unit,
    baseline: { name: baseline[0], value: baseline[1] },
    ratio,
    target: `≥ ${times}×`,
    met: ratio >= times,
  };
}

export function atMostTimes(name: string, value: number, unit: string, baseline: [string, number], times: number): Row {
  const row = atLeastTimes(name, value, unit, baseline, times);
  return { ...row, target: `≤ ${times}×`, met: value / baseline[1] <= times };
}

export function atMost(name: string, value: number, unit: string, limit: number): Row {
  return { name, value, unit, target: `≤ ${limit} ${unit}`, met: value <= limit };
}

export function percentile(samples: readonly number[], part: number): number {
  return [...samples].sort((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * part))] as number;
}

/** The median of each measurement over rounds in which they take turns, so that drift falls on all alike. */
export async function takeTurns<const T extends readonly (() => Promise<number>)[]>(
  rounds: number,
  measurements: T,
): Promise<{ [K in keyof T]: number }> {
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measurements.entries()) {
      const sample = await measure();
      // The first round only warms up.
      if (round > 0) samples[index]?.push(sample);
    }
  }
  return samples.map((each) => percentile(each, 0.5)) as { [K in keyof T]: number };
}

/** Calls a second, one after another. */
export async function syncRate(durationMs: number, call: (index: number) => void): Promise<number> {
  await nextTurn();
  const startMs = performance.now();
  let count = 0;
  while (performance.now() - startMs < durationMs) for (let i = 0; i < 1024; i++) call(count++);
  return (1000 * count) / (performance.now() - startMs);
}

/** Calls a second that passed, with a fixed number in flight. */
export async function concurrentRate<T>(
  inFlight: number,
  { durationMs = 600_000, calls = Infinity }: { durationMs?: number; calls?: number },
  call: (index: number) => Promise<T>,
  passed: (answer: T) => boolean,
): Promise<number> {
  const startMs = performance.now();
  let [count, failed, running] = [0, 0, true];
  const timer = setTimeout(() => {
    running = false;
  }, durationMs);
  const loop = async () => {
    while (running && count < calls) if (!passed(await call(count++))) failed++;
  };
  await Promise.all(Array.from({ length: inFlight }, loop));
  clearTimeout(timer);
  return (1000 * (count - failed)) / (performance.now() - startMs);
}

/**
 * Latencies in ms, with calls due at a fixed rate. A call that starts late because the one before it stalled is timed from
 * when it was due. The timer's own lateness is not counted.
 */
export async function pacedLatencies(
  periodMs: number,
  count: number,
  call: (index: number) => Promise<unknown>,
): Promise<number[]> {
  const latencies: number[] = [];
  const startMs = performance.now();
  for (let index = 0; index < count; index++) {
    let dueMs = startMs + index * periodMs;
    if (performance.now() < dueMs) {
      await new Promise((resolve) => setTimeout(resolve, dueMs - performance.now()));
      dueMs = performance.now();
    }
    await call(index);
    latencies.push(performance.now() - dueMs);
  }
  return latencies;
}

/** Seeded, so that every run sees the same inputs. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function must<T>(result: Result<T>): T {
  if (isErr(result)) throw new Error(result.failure.message);
  return result.success;
}

export async function inScratchFolder<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = mkdtempSync(join(tmpdir(), "sint-bench-"));
  try {
    return await work(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
