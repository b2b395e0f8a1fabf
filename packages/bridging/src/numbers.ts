/** The decimal that a 32-bit float was written from, so that 0.1 is not over a limit of 0.1. */
export function decimalOf(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

export function fitsInteger(value: number, bits: number, signed = false): boolean {
  const [min, end] = signed ? [-(2 ** (bits - 1)), 2 ** (bits - 1)] : [0, 2 ** bits];
  return Number.isSafeInteger(value) && value >= min && value < end;
}
