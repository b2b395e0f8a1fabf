declare const issued: unique symbol;

/** The moment at which a command was found lawful, and not yet released. Only the gateway makes one. */
export interface Foreseen {
  readonly [issued]: true;
  readonly requestId: string;
  readonly epoch: number;
  /** A stop does not wait for its release, or it would void the commands that were sent after it. */
  readonly isStop: boolean;
  /** On the gateway's monotonic clock. */
  readonly atMs: number;
}

/** How a request came, and what is to become of it. */
export interface Carriage {
  /** Send an allowed command through the asset's bridge, rather than leave that to the caller. */
  readonly deliver: boolean;
  /** The gateway made the request's id just now, so it cannot be a repeat. */
  readonly ownId: boolean;
  /** It came from an ordinary client, which cannot ask after its action later. */
  readonly onWire?: true;
  readonly envelope?: object | undefined;
  readonly foreseen?: Foreseen | undefined;
}

export const DECIDE: Carriage = { deliver: false, ownId: false };
export const DELIVER: Carriage = { deliver: true, ownId: false };
