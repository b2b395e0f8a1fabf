import { fullType } from "../names.js";
import { call } from "./calls.js";
import { type Transport, textOf } from "./transport.js";

const ANSWER_MS = 1000;
const UNREADY_POLL_MS = 100;
const READY_POLL_MS = 2000;

export interface TopicView {
  /** Why what SINT publishes there would reach nobody. */
  readonly fault: string | undefined;
  /** Nodes, SINT's own among them once it has advertised. */
  readonly publishers: readonly string[];
}

/** The values of one of rosapi's answers. Undefined where there is no rosapi. */
export async function askRosapi(
  transport: Transport,
  name: string,
  args = {},
): Promise<Record<string, unknown> | undefined> {
  const { result } = await call(transport, { service: `/rosapi/${name}`, args }, ANSWER_MS);
  return result === undefined ? undefined : Object(result);
}

export async function viewTopic(transport: Transport, topic: string, type: string): Promise<TopicView | undefined> {
  const { subscribers } = (await askRosapi(transport, "subscribers", { topic })) ?? {};
  if (!Array.isArray(subscribers)) return undefined;
  const { type: found } = (await askRosapi(transport, "topic_type", { topic })) ?? {};
  const { publishers } = (await askRosapi(transport, "publishers", { topic })) ?? {};
  const fault =
    typeof found === "string" && found !== "" && fullType(found) !== type
      ? `the robot has ${topic} as ${found}, not ${type}`
      : subscribers.length === 0
        ? `nothing on the robot subscribes to ${topic} as a volatile ${type}`
        : undefined;
  return { fault, publishers: Array.isArray(publishers) ? publishers.map(textOf) : [] };
}

export interface GraphEvents {
  /** After each look at all the topics. */
  looked(): void;
  noticed(code: string, topic: string, detail: string): void;
}

/** Watches who else is on the topics that SINT publishes on, for as long as one connection lasts. */
export class GraphWatch {
  readonly #views = new Map<string, TopicView>();
  #timer: NodeJS.Timeout | undefined;
  #isEnded = false;
  #unreadyPollMs = UNREADY_POLL_MS;

  constructor(
    private readonly transport: Transport,
    private readonly topics: ReadonlyMap<string, string>,
    private readonly events: GraphEvents,
  ) {
    void this.#look();
  }

  /** With no rosapi none is known. */
  faultOf(topic: string): string | undefined {
    return this.#views.get(topic)?.fault;
  }

  async #look(): Promise<void> {
    for (const [topic, type] of this.topics) {
      const view = await viewTopic(this.transport, topic, type);
      if (this.#isEnded) return;
      if (!view) break;
      const known = this.#views.get(topic);
      this.#views.set(topic, view);
      if (view.fault && view.fault !== known?.fault) this.events.noticed("NO_SUBSCRIBER", topic, view.fault);
      if (view.publishers.length > Math.max(1, known?.publishers.length ?? 0))
        this.events.noticed("OTHER_PUBLISHER", topic, `its publishers are ${view.publishers.join(", ").slice(0, 500)}`);
    }
    this.events.looked();
    const isReady = [...this.#views.values()].every(({ fault }) => !fault);
    this.#unreadyPollMs = isReady ? UNREADY_POLL_MS : Math.min(READY_POLL_MS, this.#unreadyPollMs * 1.2);
    this.#timer = setTimeout(() => void this.#look(), isReady ? READY_POLL_MS : this.#unreadyPollMs);
  }

  end(): void {
    this.#isEnded = true;
    clearTimeout(this.#timer);
  }
}
