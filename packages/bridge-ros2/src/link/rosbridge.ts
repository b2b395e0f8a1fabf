import { randomUUID } from "node:crypto";
import { Redial } from "@sint/bridging";
import { RosbridgeSocket } from "./rosbridge-socket.js";
import { noteSpent } from "./spent-frames.js";
import type { ErrandEvents, Line, LineEvents, Operation, Sample, Transport } from "./transport.js";

const MAX_IDLE = 4;
/** How rosbridge starts a topic's message, with or without Python's spaces. */
const SAMPLE_HEAD = /^\{"op": ?"publish", ?"topic": ?"([\w/]+)"/;
const HEAD_BYTES = 320;

/**
 * A robot's rosbridge. By default that reads nothing more from a connection until its call or goal has ended, so each
 * errand has a connection to itself.
 */
export class Rosbridge implements Transport {
  readonly acknowledges = false;
  readonly #idle = new Set<RosbridgeSocket>();
  readonly #busy = new Set<RosbridgeSocket>();
  #isUp = false;

  constructor(
    private readonly url: string,
    /** Where agents can call or send goals, a connection is made ahead, as a goal's permit is too short to dial in. */
    private readonly keepsSpare: boolean,
  ) {}

  control(events: LineEvents<Operation>): Line {
    const line = this.#lasting(parse, {
      heard: events.heard,
      opened: () => {
        this.#isUp = true;
        this.#provide();
        events.opened();
      },
      closed: () => {
        this.#isUp = false;
        for (const socket of [...this.#idle, ...this.#busy]) socket.drop();
        this.#idle.clear();
        events.closed();
      },
    });
    const { close } = line;
    line.close = async () => {
      this.#isUp = false;
      await Promise.all([close(), ...[...this.#idle, ...this.#busy].map((socket) => socket.close())]);
    };
    return line;
  }

  topics(events: LineEvents<Sample>): Line {
    return this.#lasting((json) => {
      noteSpent(json.length);
      const head = SAMPLE_HEAD.exec(json.toString("latin1", 0, HEAD_BYTES));
      const { op, topic } = head ? { op: "publish", topic: head[1] } : (parse(json) ?? {});
      return op === "publish" && typeof topic === "string" ? { topic, json } : undefined;
    }, events);
  }

  #lasting<Heard>(read: (data: Buffer) => Heard | undefined, events: LineEvents<Heard>): Line {
    const dial = () =>
      new RosbridgeSocket(this.url, {
        opened() {
          redial.connected();
          events.opened();
        },
        closed() {
          if (!redial.ended) events.closed();
          redial.dropped();
        },
        heard(data) {
          const message = read(data);
          if (message) events.heard(message);
        },
      });
    const redial = new Redial(() => {
      socket = dial();
    });
    let socket = dial();
    return {
      get congested() {
        return socket.congested;
      },
      send: (operation) => socket.send(operation),
      close() {
        redial.end();
        return socket.close();
      },
    };
  }

  errand(events: ErrandEvents): void {
    if (!this.#isUp) {
      events.begin(undefined);
      return;
    }
    const socket = [...this.#idle].find(({ isOpen }) => isOpen) ?? [...this.#idle][0] ?? this.#dialIdle();
    this.#idle.delete(socket);
    this.#busy.add(socket);
    // rosbridge keeps all clients' goals in one table, by id.
    const id = randomUUID();
    let hasBegun = false;
    const begin = () => {
      hasBegun = true;
      events.begin({
        id,
        send: (operation) => socket.send(operation),
        end: (isAnswered) => this.#release(socket, isAnswered),
      });
    };
    socket.events = {
      opened: begin,
      closed: () => {
        this.#busy.delete(socket);
        if (hasBegun) events.lost();
        else events.begin(undefined);
      },
      heard(data) {
        const message = parse(data);
        if (message?.id === id) events.heard(message);
      },
    };
    if (socket.isOpen) begin();
    this.#provide();
  }

  #provide(): void {
    if (this.keepsSpare && this.#idle.size === 0)
      setImmediate(() => this.#isUp && this.#idle.size === 0 && this.#dialIdle());
  }

  #dialIdle(): RosbridgeSocket {
    const socket: RosbridgeSocket = new RosbridgeSocket(
      this.url,
      this.#whileIdle(() => socket),
    );
    this.#idle.add(socket);
    return socket;
  }

  #whileIdle(socket: () => RosbridgeSocket): LineEvents<Buffer> {
    return { opened: () => undefined, heard: () => undefined, closed: () => this.#idle.delete(socket()) };
  }

  #release(socket: RosbridgeSocket, isAnswered: boolean): void {
    if (!this.#busy.delete(socket)) return;
    socket.events = this.#whileIdle(() => socket);
    if (!isAnswered) socket.drop();
    else if (this.#isUp && this.#idle.size < MAX_IDLE) this.#idle.add(socket);
    else void socket.close();
  }
}

/** Undefined for what is not JSON. */
export function parse(json: Buffer | string): Operation | undefined {
  try {
    return Object(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}
