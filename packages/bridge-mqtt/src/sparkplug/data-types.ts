/** The fields of a Metric that hold a scalar. */
export const VALUE = { int: 10, long: 11, float: 12, double: 13, boolean: 14, string: 15 } as const;

export interface DataType {
  readonly code: number;
  readonly field: number;
  /** Of an integer. */
  readonly bits?: number;
  readonly signed?: boolean;
}

/** Sparkplug 3.0's scalar types. Bytes, files, data sets, templates and arrays have no value that a range could bind. */
export const DATA_TYPES = {
  Int8: { code: 1, field: VALUE.int, bits: 8, signed: true },
  Int16: { code: 2, field: VALUE.int, bits: 16, signed: true },
  Int32: { code: 3, field: VALUE.int, bits: 32, signed: true },
  Int64: { code: 4, field: VALUE.long, bits: 64, signed: true },
  UInt8: { code: 5, field: VALUE.int, bits: 8 },
  UInt16: { code: 6, field: VALUE.int, bits: 16 },
  UInt32: { code: 7, field: VALUE.int, bits: 32 },
  UInt64: { code: 8, field: VALUE.long, bits: 64 },
  Float: { code: 9, field: VALUE.float },
  Double: { code: 10, field: VALUE.double },
  Boolean: { code: 11, field: VALUE.boolean },
  String: { code: 12, field: VALUE.string },
  DateTime: { code: 13, field: VALUE.long, bits: 64 },
  Text: { code: 14, field: VALUE.string },
  UUID: { code: 15, field: VALUE.string },
} satisfies Record<string, DataType>;

const NAMES = new Map(Object.entries(DATA_TYPES).map(([name, { code }]) => [code, name as keyof typeof DATA_TYPES]));

export function typeOf(code: number): DataType | undefined {
  const name = NAMES.get(code);
  return name && DATA_TYPES[name];
}

export function nameOf({ code }: DataType): string {
  return NAMES.get(code) as string;
}
