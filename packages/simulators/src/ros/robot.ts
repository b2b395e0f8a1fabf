import type { Received } from "../received.js";
import { ABORTED, CANCELED, type Goal, type Message, type RosGraph } from "./graph.js";

const REPORT_PERIOD_MS = 20;

export interface RobotOptions {
  /** Of its own rosbridge, which it has unless it is given a graph. */
  readonly port?: number;
  readonly graph?: RosGraph;
  /** The robot's clock, for one on simulated time. */
  readonly nowMs?: () => number;
  readonly onCommand?: (received: Received) => void;
}

/** What the simulated ROS robots share: a log of what they were sent, and a report 50 times a second. */
export abstract class SimulatedRobot {
  /** Clear it to see what happens when its state stops coming. */
  reporting = true;
  /** Set it to see what happens when its goals run on though they are cancelled. */
  ignoresCancels = false;
  readonly #reports: (() => void)[] = [() => this.tick()];
  readonly #cancels = new Map<string, () => void>();
  readonly #timer = setInterval(() => {
    for (const report of this.#reports) report();
  }, REPORT_PERIOD_MS);

  protected constructor(
    readonly graph: RosGraph,
    private readonly options: RobotOptions,
  ) {}

  protected abstract tick(): void;

  get url(): string {
    return this.graph.url;
  }

  get port(): number {
    return Number(new URL(this.url).port);
  }

  protected get nowMs(): number {
    return (this.options.nowMs ?? Date.now)();
  }

  #log(name: string, value: unknown): void {
    this.options.onCommand?.({ t: Date.now(), name, value });
  }

  /** Logs each message of a topic, and obeys it. */
  listen(topic: string, type: string, obey: (message: Message) => void = () => undefined): void {
    this.graph.subscribe(topic, type, (message) => {
      this.#log(topic, message);
      obey(message);
    });
  }

  /** Publishes on another topic with each report. */
  repeat(topic: string, type: string, message: () => Message): void {
    const publish = this.graph.advertise(topic, type);
    this.#reports.push(() => publish(message()));
  }

  /** Ends each running goal as a cancel would have. */
  giveUp(): void {
    for (const cancel of this.#cancels.values()) cancel();
  }

  /** A new goal takes the place of the running one. `halt` is called as that is cancelled. */
  protected offer(action: string, type: string, start: (goal: Goal) => void, halt: () => void): void {
    let running: Goal | undefined;
    this.graph.act(action, type, (goal) => {
      this.#log(action, goal.args);
      running?.end(ABORTED);
      running = goal;
      const cancel = () => {
        if (running === goal) halt();
        goal.end(CANCELED);
      };
      this.#cancels.set(action, cancel);
      goal.onCancel = () => {
        this.#log(`${action}/_action/cancel_goal`, {});
        if (!this.ignoresCancels) cancel();
      };
      start(goal);
    });
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.graph.close();
  }
}
