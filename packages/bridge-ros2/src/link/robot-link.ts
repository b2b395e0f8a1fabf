import type { Command } from "@sint/core";
import type { AssetLink, AssetPort, Delivery, Permit } from "@sint/gate-policy-gateway";
import { nameOf, resourceOf } from "../names.js";
import type { GoalEnvelope } from "../readers/translator.js";
import type { Interface, Robot } from "../robot.js";
import type { Watch } from "../state/robot-state.js";
import { call, DONE, type Leave, LINK_DOWN, PERMIT_ENDED, request } from "./calls.js";
import { type Follower, Goals } from "./goals.js";
import { GraphWatch } from "./graph.js";
import { SafeCalls } from "./safe-calls.js";
import { nextMessage, TopicFeed } from "./topic-feed.js";
import { type Line, type Operation, type Transport, textOf } from "./transport.js";

const READ_TIMEOUT_MS = 5000;
const ACK_MS = 2000;
const MAX_CALLS = 32;
/** Between two records of what the robot's side complains of. */
const COMPLAINT_MS = 10_000;

/** The way to one robot. */
export class RobotLink implements AssetLink {
  readonly feedOfTopics: TopicFeed;
  /** Of the goals that are being judged, by the number in their envelope. */
  readonly followers = new Map<number, Follower>();
  readonly goals: ReadonlyMap<Interface, Goals>;
  readonly #watches = new Map<unknown, Watch[]>();
  /** The motions on topics that end by themselves. */
  readonly #arrivals = new Map<Interface, () => boolean>();
  readonly #safeCalls: SafeCalls;
  #line: Line | undefined;
  #port: AssetPort | undefined;
  #graph: GraphWatch | undefined;
  #readsTf = false;
  #calls = 0;
  #complainedAtMs = -Infinity;

  constructor(
    private readonly robot: Robot,
    readonly transport: Transport,
  ) {
    this.feedOfTopics = new TopicFeed((events) => transport.topics(events));
    this.#safeCalls = new SafeCalls(transport);
    const actions = robot.interfaces.filter(({ kind }) => kind === "actions");
    const [line, port] = [() => this.#line, () => this.#port];
    this.goals = new Map(actions.map((action) => [action, new Goals(action, transport, line, port)]));
  }

  open(port: AssetPort): void {
    this.#port = port;
    this.#line = this.transport.control({
      opened: () => this.#opened(port),
      closed: () => {
        this.#graph?.end();
        port.linkChanged(false);
      },
      heard: (message) => this.#hear(message, port),
    });
  }

  /** The link is up once each topic that moves the robot has a subscriber, since a stop has to reach one. */
  #opened(port: AssetPort): void {
    const { published, state, interfaces, asset } = this.robot;
    // rosbridge offers a late subscriber the last `queue_size` messages. With one, that is never an older command.
    for (const [topic, type] of published)
      this.#line?.send({ op: "advertise", topic, type, latch: false, queue_size: 1 });
    state.forget();
    this.#watches.clear();
    this.#readsTf = false;
    const statuses = [...this.goals].map(([{ name }, { sweep }]): Watch => {
      const [topic, type] = [`${name}/_action/status`, "action_msgs/msg/GoalStatusArray"];
      return { topic, type, reports: [], hear: (message) => sweep.hear(message) };
    });
    this.#watch([...state.watches, ...statuses]);
    const needed = interfaces.filter(({ kind, holds }) => kind === "topics" && holds);
    this.#graph = new GraphWatch(this.transport, published, {
      looked: () => port.linkChanged(!needed.some(({ name }) => this.#graph?.faultOf(name))),
      noticed: (code, topic, detail) => port.noticed(code, resourceOf(asset, topic), detail),
    });
  }

  #watch(watches: readonly Watch[]): void {
    const { needsTf, tfWatches } = this.robot.state;
    const all = needsTf && !this.#readsTf ? [...watches, ...tfWatches] : watches;
    this.#readsTf = needsTf;
    for (const watch of all) {
      this.#watches.set(watch.topic, [...(this.#watches.get(watch.topic) ?? []), watch]);
      this.#line?.send({ op: "subscribe", topic: watch.topic, type: watch.type });
    }
  }

  #hear({ op, topic, msg, level }: Operation, port: AssetPort): void {
    if (op === "status" && level === "error" && performance.now() > this.#complainedAtMs + COMPLAINT_MS) {
      this.#complainedAtMs = performance.now();
      port.noticed("ROBOT_ERROR", resourceOf(this.robot.asset, "/"), textOf(msg).slice(0, 500));
    }
    if (op !== "publish") return;
    for (const watch of this.#watches.get(topic) ?? []) watch.hear(msg, port);
    if (this.robot.state.needsTf && !this.#readsTf) this.#watch([]);
    for (const [each, hasArrived] of this.#arrivals) {
      if (hasArrived() && this.#arrivals.delete(each)) port.arrived(each.resource);
    }
  }

  async deliver({ resource, action, params, envelope }: Command, permit: Permit): Promise<Delivery> {
    const target = this.robot.find(action, nameOf(resource));
    if (!target) {
      const result = await nextMessage(this.feedOfTopics, nameOf(resource), READ_TIMEOUT_MS);
      return result === undefined ? failed(`no message came in ${READ_TIMEOUT_MS} ms`) : { ...DONE, result };
    }
    if (action === "cancel") {
      this.goals.get(target)?.cancelAll(false);
      return DONE;
    }
    if (this.#line?.congested) return failed("the link is congested");
    if (target.rule.tier !== "T0_OBSERVE") this.#safeCalls.overtake();
    const leave = { deadlineMs: permit.deadlineMs, admits: () => this.#port?.admits(permit) ?? false };
    if (target.kind === "services") return this.#call(target, params, leave);
    const topic = target.kind === "topics" ? target.name : target.prepare?.(params).topic;
    const fault = topic && this.#graph?.faultOf(topic);
    if (fault) return failed(fault);
    if (target.kind === "topics") return this.#publish(target, params, leave);
    const follower = this.followers.get((envelope as GoalEnvelope | undefined)?.goal ?? -1);
    return (this.goals.get(target) as Goals).send(params, leave, follower);
  }

  #publish(target: Interface, params: unknown, leave: Leave): Delivery | Promise<Delivery> {
    if (!leave.admits()) return PERMIT_ENDED;
    const operation = { op: "publish", topic: target.name, msg: encode(target, params) };
    if (target.arrival) this.#arrivals.set(target, target.arrival(params));
    if (!this.transport.acknowledges) return this.#line?.send(operation) ? DONE : LINK_DOWN;
    const guard = { ...leave, halt: target.holds ? this.#haltOf(target) : undefined };
    if (target.streams) return this.#line?.send(operation, guard) ? DONE : LINK_DOWN;
    return request(this.transport, operation, ACK_MS, guard).then(({ status, detail }) => ({ status, detail }));
  }

  #haltOf(target: Interface): unknown {
    const stopper = [target, ...this.robot.interfaces.filter(({ stops }) => stops.includes(target.name))].find(
      ({ kind, safe }) => kind === "topics" && safe !== undefined,
    );
    return stopper && { topic: stopper.name, msg: encode(stopper, stopper.safeParams) };
  }

  async #call({ name: service, type, timeoutMs }: Interface, args: unknown, leave: Leave): Promise<Delivery> {
    if (this.#calls >= MAX_CALLS) return failed(`${MAX_CALLS} calls are unanswered`);
    this.#calls++;
    const answer = await call(this.transport, { service, type, args }, timeoutMs, leave);
    this.#calls--;
    return answer;
  }

  /** Cancels go first, or a controller would go on to overwrite what the topics say. */
  makeSafe(commands: readonly Command[], isWholesale: boolean): boolean {
    const all = commands.map(({ resource, action, params }) => ({
      target: this.robot.find(action, nameOf(resource)) as Interface,
      params,
    }));
    for (const { target } of all) this.goals.get(target)?.cancelAll(isWholesale && target.holds);
    let isSent = true;
    for (const { target, params } of all) {
      if (target.kind !== "topics") continue;
      this.#arrivals.delete(target);
      isSent =
        (this.#line?.send({ op: "publish", topic: target.name, msg: encode(target, params) }) ?? false) && isSent;
    }
    this.#safeCalls.make(all.filter(({ target }) => target.kind === "services"));
    return isSent;
  }

  isStopAccepted(): boolean {
    return this.#safeCalls.isAnswered && [...this.goals.values()].every(({ isSettled }) => isSettled);
  }

  /** twist_mux locks on `true`, and also when its lock topic falls silent. */
  feed(healthy: boolean): void {
    if (!this.#line?.congested)
      this.#line?.send({ op: "publish", topic: this.robot.lockTopic, msg: { data: !healthy } });
  }

  async close(): Promise<void> {
    this.#graph?.end();
    for (const goals of this.goals.values()) {
      goals.cancelAll(false);
      goals.close();
    }
    await Promise.all([this.#line?.close(), this.feedOfTopics.close()]);
  }
}

function encode(target: Interface, params: unknown): unknown {
  return target.encode ? target.encode(params) : params;
}

function failed(detail: string): Delivery {
  return { status: "failed", detail };
}
