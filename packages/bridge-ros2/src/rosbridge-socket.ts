import type { Socket } from "node:net";
import { Pulse, Redial } from "@sint/bridging";
import { WebSocket } from "ws";

const MAX_MESSAGE_BYTES = 16 << 20;

export interface RosbridgeMessage {
  readonly op?: unknown;
  readonly topic?: unknown;
  readonly msg?: unknown;
  readonly [field: string]: unknown;
}

export interface SocketEvents {
  opened(): void;
  closed(): void;
  received(message: RosbridgeMessage, text: string): void;
}

/** A connection to a robot's rosbridge that comes back by itself, and keeps nothing for later while it is down. */
export class RosbridgeSocket {
  #socket: WebSocket | undefined;
  #tcp: Socket | undefined;
  #pulse: Pulse | undefined;
  readonly #redial = new Redial(() => this.#connect());

  constructor(
    private readonly url: string,
    private readonly events: SocketEvents,
  ) {
    this.#connect();
  }

  /** Whether bytes are waiting in this process, behind which anything more would arrive late. */
  get congested(): boolean {
    return (this.#socket?.bufferedAmount ?? 0) > 0;
  }

  send(message: object): boolean {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Lets what was sent go out first. */
  async close(): Promise<void> {
    this.#redial.end();
    this.#pulse?.end();
    const socket = this.#socket;
    if (!socket || socket.readyState === WebSocket.CLOSED) return;
    const impatient = setTimeout(() => socket.terminate(), Pulse.PERIOD_MS);
    await new Promise((resolve) => socket.once("close", resolve).close());
    clearTimeout(impatient);
  }

  #connect(): void {
    const socket = new WebSocket(this.url, {
      maxPayload: MAX_MESSAGE_BYTES,
      handshakeTimeout: Pulse.SILENCE_MS,
      perMessageDeflate: false,
    });
    this.#socket = socket;
    const hear = () => this.#pulse?.hear();
    socket.on("upgrade", (response) => {
      this.#tcp = response.socket;
    });
    socket.on("open", () => {
      this.#redial.connected();
      this.#pulse = new Pulse(
        () => socket.ping(),
        () => this.#drop(socket),
      );
      this.events.opened();
    });
    socket.on("pong", hear);
    socket.on("message", (data) => {
      hear();
      const text = data.toString();
      const message = parse(text);
      if (message) this.events.received(message, text);
    });
    // Every error is followed by a close.
    socket.on("error", () => undefined);
    socket.on("close", () => {
      this.#pulse?.end();
      if (!this.#redial.ended) this.events.closed();
      this.#redial.dropped();
    });
  }

  /** A reset also drops what the system still holds, so no old command arrives when the network heals. */
  #drop(socket: WebSocket): void {
    if (this.#tcp && !("encrypted" in this.#tcp)) this.#tcp.resetAndDestroy();
    else socket.terminate();
  }
}

function parse(text: string): RosbridgeMessage | undefined {
  try {
    return Object(JSON.parse(text));
  } catch {
    return undefined;
  }
}
