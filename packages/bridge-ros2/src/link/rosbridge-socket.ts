import type { Socket } from "node:net";
import { Pulse } from "@sint/bridging";
import { WebSocket } from "ws";
import type { Line, LineEvents } from "./transport.js";

const MAX_MESSAGE_BYTES = 64 << 20;

/** One connection to a robot's rosbridge. It notices when it has died without closing. */
export class RosbridgeSocket implements Line {
  readonly #socket: WebSocket;
  #tcp: Socket | undefined;
  #pulse: Pulse | undefined;

  constructor(
    url: string,
    public events: LineEvents<Buffer>,
  ) {
    const socket = new WebSocket(url, {
      maxPayload: MAX_MESSAGE_BYTES,
      handshakeTimeout: Pulse.SILENCE_MS,
      perMessageDeflate: false,
    });
    this.#socket = socket;
    socket.on("upgrade", (response) => {
      this.#tcp = response.socket;
    });
    socket.on("open", () => {
      this.#pulse = new Pulse(
        () => socket.ping(),
        () => this.drop(),
      );
      this.events.opened();
    });
    socket.on("pong", () => this.#pulse?.hear());
    socket.on("message", (data: Buffer) => {
      this.#pulse?.hear();
      this.events.heard(data);
    });
    // Every error is followed by a close.
    socket.on("error", () => undefined);
    socket.on("close", () => {
      this.#pulse?.end();
      this.events.closed();
    });
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  get congested(): boolean {
    return this.#socket.bufferedAmount > 0;
  }

  send(operation: object): boolean {
    if (this.isOpen) this.#socket.send(JSON.stringify(operation));
    return this.isOpen;
  }

  async close(): Promise<void> {
    const socket = this.#socket;
    this.#pulse?.end();
    if (socket.readyState === WebSocket.CLOSED) return;
    const impatient = setTimeout(() => socket.terminate(), Pulse.PERIOD_MS);
    await new Promise((resolve) => socket.once("close", resolve).close());
    clearTimeout(impatient);
  }

  /** A reset also drops what the system still holds, so no old command arrives when the network heals. */
  drop(): void {
    if (this.#tcp && !("encrypted" in this.#tcp)) this.#tcp.resetAndDestroy();
    else this.#socket.terminate();
  }
}
