import type { Login } from "@sint/bridging";
import { askRosapi } from "../link/graph.js";
import { type Transport, textOf } from "../link/transport.js";
import { fullType, KINDS, type Kind, resourceOf } from "../names.js";
import type { Robot } from "../robot.js";
import { stampOf } from "../stamps.js";

/** However many agents ask, the robot is asked no more often than this. */
const KEPT_MS = 1000;
const DETAILS = /^(message|service_request|service_response|action_goal|action_result|action_feedback)_details$/;

type Values = Record<string, unknown>;

/** rosapi as an agent sees it: only what its token grants exists. */
export class Rosapi {
  readonly #answers = new Map<string, Promise<Values | undefined>>();

  constructor(
    private readonly robot: Robot,
    private readonly transport: Transport,
  ) {}

  /** Undefined for a service that is not offered. Those of parameters are not. */
  async answer(login: Login, service: string, args: Values): Promise<Values | undefined> {
    const [services, actions] = [this.#commanded(login, "services"), this.#commanded(login, "actions")];
    const topics = async () => new Map([...(await this.readable(login)), ...this.#commanded(login, "topics")]);
    const ofType = (all: Map<string, string>, kind: Kind) =>
      [...all].filter(([, type]) => type === fullType(textOf(args.type), kind)).map(([name]) => name);
    const typeIn = (all: Map<string, string>, name: unknown) => ({
      type: all.get(textOf(name).replace(/^\/?/, "/")) ?? "",
    });
    switch (service) {
      case "topics":
        return topics().then((all) => ({ topics: [...all.keys()], types: [...all.values()] }));
      case "topic_type":
        return typeIn(await topics(), args.topic);
      case "topics_for_type":
        return { topics: ofType(await topics(), "topics") };
      case "services":
        return { services: [...services.keys()] };
      case "service_type":
        return typeIn(services, args.service);
      case "services_for_type":
        return { services: ofType(services, "services") };
      case "action_servers":
        return { action_servers: [...actions.keys()] };
      case "action_type":
        return typeIn(actions, args.action);
      case "nodes":
      case "publishers":
      case "subscribers":
        return { [service]: [] };
      case "get_time":
        return { time: stampOf(this.robot.state.timeMs()) };
    }
    const kind = service.startsWith("message") ? "topics" : service.startsWith("service") ? "services" : "actions";
    const all = kind === "topics" ? await topics() : kind === "services" ? services : actions;
    const isVisible = DETAILS.test(service) && ofType(all, kind).length > 0;
    return isVisible ? this.#ask(service, { type: fullType(textOf(args.type), kind) }) : undefined;
  }

  /** The robot's topics that the token may subscribe to, with their types. */
  async readable(login: Login): Promise<Map<string, string>> {
    const { topics, types } = (await this.#ask("topics", {})) ?? {};
    const listed = Array.isArray(topics) && Array.isArray(types) ? topics.map((name, at) => [name, types[at]]) : [];
    const known = this.robot.state.watches.map(({ topic, type }) => [topic, type]);
    const all = (listed.length > 0 ? listed : known).map(
      ([name, type]) => [textOf(name), fullType(textOf(type))] as const,
    );
    return new Map(all.filter(([name]) => this.#grants(login, name, "subscribe")));
  }

  #commanded(login: Login, kind: Kind): Map<string, string> {
    const granted = this.robot.interfaces.filter(
      (each) => each.kind === kind && this.#grants(login, each.name, KINDS[kind].action),
    );
    return new Map(granted.map(({ name, type }) => [name, type]));
  }

  #grants({ gateway, caller }: Login, name: string, action: string): boolean {
    return gateway.tokens.grants(caller()?.tokenId ?? "", resourceOf(this.robot.asset, name), action);
  }

  #ask(service: string, args: Values): Promise<Values | undefined> {
    const key = `${service} ${args.type}`;
    const known = this.#answers.get(key);
    if (known) return known;
    const answer = askRosapi(this.transport, service, args);
    this.#answers.set(key, answer);
    void answer.then(() => setTimeout(() => this.#answers.delete(key), KEPT_MS).unref());
    return answer;
  }
}
