import type { Range, SetpointValue } from "@sint/core";

/** Whether a value meets a range's bounds and list. The largest step needs the value before, and is judged apart. */
export function inRange({ min, max, values }: Range, value: SetpointValue): boolean {
  if (values && !values.includes(value)) return false;
  if (min === undefined && max === undefined) return true;
  return typeof value === "number" && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
}

/** Something that `child` spells out and `parent` does not allow. What the child leaves out stays the parent's. */
export function valueOutside(child: Range, parent: Range): string | undefined {
  if (child.maxStep !== undefined && child.maxStep > (parent.maxStep ?? Infinity)) return `a step of ${child.maxStep}`;
  const listed = child.values?.filter((value) => inRange(child, value));
  const bounds = { min: parent.min, max: parent.max };
  const value = listed
    ? listed.find((each) => !inRange(parent, each))
    : [child.min, child.max].find((each) => each !== undefined && !inRange(bounds, each));
  return value === undefined ? undefined : JSON.stringify(value);
}

export function describeRange({ min, max, values }: Range): string {
  const parts = [
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
    values && `one of ${values.map((value) => JSON.stringify(value)).join(", ")}`,
  ];
  return parts.filter(Boolean).join(" and ");
}
