import type { Constraints, Failsafe, FenceSpec, LeaseTerms, Range } from "@sint/core";
import { inert, QUANTITIES } from "@sint/core/portable";
import { counted, duration } from "./amounts.js";

export function limitWords(limits: Constraints | LeaseTerms["limits"]): string[] {
  return QUANTITIES.flatMap(({ limit, noun, unit }) => {
    const amount = limits[limit];
    return amount === undefined ? [] : amount === "unlimited" ? `any ${noun}` : `${noun} up to ${amount} ${unit}`;
  });
}

export function rangeWords({ min, max, maxStep, values }: Range): string {
  const parts = [
    min !== undefined && `from ${min}`,
    max !== undefined && `up to ${max}`,
    maxStep !== undefined && `in steps of at most ${maxStep}`,
    values && `one of ${values.map((value) => JSON.stringify(value)).join(", ")}`,
  ];
  return inert(parts.filter(Boolean).join(" ")) || "any value";
}

export function fenceWords({ frame, include, exclude = [], altitude }: FenceSpec): string {
  const references = { amsl: "above sea level", ellipsoid: "above the ellipsoid", frame: "high" };
  const band = [
    altitude?.minM !== undefined && `at least ${altitude.minM} m`,
    altitude?.maxM !== undefined && `at most ${altitude.maxM} m`,
  ].filter(Boolean);
  const parts = [
    `${counted(include.length, "area")} in ${inert(frame)}`,
    exclude.length > 0 && `${exclude.length} kept out`,
    altitude && band.length > 0 && `${band.join(" and ")} ${references[altitude.reference]}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function failsafeWords(failsafe: Failsafe): string {
  return failsafe === "none"
    ? "No failsafe: it runs on if SINT cannot reach it"
    : `Stops by itself within ${duration(failsafe.timeoutMs)} if SINT cannot reach it`;
}
