/** A command as the machine received it. */
export interface Received {
  readonly t: number;
  readonly name: string;
  readonly value: unknown;
}
