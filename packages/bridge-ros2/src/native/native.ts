import type { ErrandEvents, Line, LineEvents, Operation, Sample, Transport } from "../link/transport.js";
import type { Interface } from "../robot.js";
import type { Domain } from "../settings.js";
import { ChildLine, offered } from "./child-line.js";

/** A robot's own ROS domain, which SINT joins through rclnodejs. */
export class Native implements Transport {
  readonly acknowledges = true;
  /** To load rclnodejs, and for DDS to discover the robot. */
  readonly startMs = 5000;
  readonly #errands = new Map<unknown, ErrandEvents>();
  #line: Line | undefined;
  #count = 0;

  constructor(
    private readonly robot: Domain,
    private readonly interfaces: readonly Interface[],
  ) {}

  /** State has a process of its own, since decoding it takes rclnodejs longer than a command may wait. */
  control(events: LineEvents<Operation>): Line {
    const { robot } = this;
    const subscriptions: object[] = [];
    const commands = new ChildLine(
      { role: "robot", robot, interfaces: offered(this.interfaces) },
      {
        opened: events.opened,
        heard: (message) => (this.#errands.get(message.id) ?? events).heard(message),
        closed: () => {
          const lost = [...this.#errands.values()];
          this.#errands.clear();
          subscriptions.length = 0;
          for (const errand of lost) errand.lost();
          events.closed();
        },
      },
    );
    const subscribe = () => {
      for (const subscription of subscriptions) state.send(subscription);
    };
    const state = new ChildLine(
      { role: "state", robot },
      { opened: subscribe, heard: events.heard, closed: () => undefined },
    );
    this.#line = commands;
    return {
      get congested() {
        return commands.congested;
      },
      send(operation, guard) {
        if ((operation as Operation).op !== "subscribe") return commands.send(operation, guard);
        subscriptions.push(operation);
        return state.send(operation);
      },
      close: async () => void (await Promise.all([commands.close(), state.close()])),
    };
  }

  topics(events: LineEvents<Sample>): Line {
    const heard = (message: Operation) => message.op === "publish" && events.heard(message as unknown as Sample);
    return new ChildLine({ role: "topics", robot: this.robot }, { ...events, heard });
  }

  errand(events: ErrandEvents): void {
    const [id, line] = [String(++this.#count), this.#line];
    if (line) this.#errands.set(id, events);
    events.begin(
      line && { id, send: (operation, guard) => line.send(operation, guard), end: () => this.#errands.delete(id) },
    );
  }
}
