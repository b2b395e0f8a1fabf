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

  control(events: LineEvents<Operation>): Line {
    this.#line = new ChildLine(
      { role: "robot", robot: this.robot, interfaces: offered(this.interfaces) },
      {
        opened: events.opened,
        heard: (message) => (this.#errands.get(message.id) ?? events).heard(message),
        closed: () => {
          const lost = [...this.#errands.values()];
          this.#errands.clear();
          for (const errand of lost) errand.lost();
          events.closed();
        },
      },
    );
    return this.#line;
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
