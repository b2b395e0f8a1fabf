import { Child, Turns } from "@sint/bridging";
import { encodeSegment, fail, ok, type Result } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import type { FromDoor, Questions, Standing, ToDoor, Verdict } from "../messages.js";
import { holds } from "../operations.js";
import type { Plc } from "../plc.js";
import type { PlcLink } from "../plc-link.js";
import { callOrders, type Order, submit, verdictsOf, writeOrders } from "./commands.js";
import { Reads } from "./reads.js";

const DOOR_SILENCE_MS = 10_000;
const DECISIONS_A_TURN = 64;
const NO_LOGIN = { code: "TOKEN_UNKNOWN", reason: "The credential has been removed, or its key is barred" };

type Asked<Name extends keyof Questions> = Parameters<Questions[Name]>[0];

/** The kernel's end of a PLC's door. It puts what agents ask before the gateway. */
export class Desk implements Questions {
  /** Known once the door listens. A door that is started again takes the same. */
  port: number;
  readonly #turns = new Turns(DECISIONS_A_TURN);
  readonly #reads: Reads;
  #door: Child<ToDoor, FromDoor> | undefined;
  /** By visit: when its commands so far will all have been decided, so that the next keeps its place. */
  readonly #decided = new Map<number, Promise<unknown>>();
  /** Whose going ends the motion. */
  #driver: { readonly visit: number; readonly caller: BoundCaller } | undefined;

  constructor(
    private readonly gateway: PolicyGateway,
    private readonly plc: Plc,
    private readonly link: PlcLink,
  ) {
    this.port = plc.settings.port;
    this.#reads = new Reads(gateway, plc.name, this.#turns);
  }

  open(address: string): Promise<Result<void>> {
    const { name, access, settings } = this.plc;
    this.link.onChange = () => this.#door?.send({ type: "link", isUp: this.link.isUp });
    return new Promise((resolve) => {
      const refuse = (why: string) =>
        resolve(fail("UNAVAILABLE", `The OPC UA port of ${name} cannot be opened: ${why}`));
      let life = 0;
      this.#door = new Child(new URL("opcua-door.js", import.meta.url), DOOR_SILENCE_MS, {
        started: () => {
          this.#door?.send({
            type: "plan",
            plan: { access, address, port: this.port, maxSessions: settings.maxSessions },
          });
          this.link.onChange();
        },
        heard: async (message) => {
          if (message.type === "failed") return refuse(message.message);
          if (message.type === "listening") {
            this.port = message.port;
            return resolve(ok(undefined));
          }
          const asker = life;
          const reply = await this[message.name](message.question);
          if (asker === life) this.#door?.send({ type: "reply", id: message.id, reply });
        },
        ended: () => {
          life++;
          refuse("its process ended");
          for (const visit of [...this.#decided.keys()]) void this.left({ visit });
        },
      });
    });
  }

  close(): Promise<void> | undefined {
    return this.#door?.close();
  }

  #standing(caller: BoundCaller | undefined, refusals: Standing["refusals"] = []): Standing {
    const { tokens, keys } = this.gateway;
    const stands = caller && tokens.isLive(caller.tokenId) && keys.worksWith(caller, this.plc.name);
    return { tokenId: stands ? caller.tokenId : undefined, refusals };
  }

  login({ username, password }: Asked<"login">): Standing {
    return this.#standing(this.gateway.credentials.authenticate(username, password));
  }

  async read({ username, nodes }: Asked<"read">): Promise<Standing> {
    const caller = this.gateway.credentials.callerOf(username);
    if (!caller) return { refusals: nodes.map((_node, index) => [index, NO_LOGIN]) };
    return this.#standing(caller, nodes.length > 0 ? await this.#reads.decide(caller, nodes) : []);
  }

  write(question: Asked<"write">): Promise<Verdict[]> {
    return this.#command(question, writeOrders(this.plc, question.items));
  }

  call(question: Asked<"call">): Promise<Verdict[]> {
    return this.#command(question, callOrders(this.plc, question.items));
  }

  async #command(
    { visit, username, items, expiresAtMs }: Asked<"write" | "call">,
    orders: Order[],
  ): Promise<Verdict[]> {
    const { gateway, plc } = this;
    const caller = gateway.credentials.callerOf(username);
    if (!caller) return items.map(() => ({ refusal: NO_LOGIN }));
    const decide = () => submit(gateway, caller, orders, { expiresAtMs, isRefused: items.includes(null) }, this.#turns);
    const decided = this.#decided.get(visit)?.then(decide) ?? decide();
    this.#decided.set(visit, decided);
    const pending = await decided;
    const moves = orders.some(({ command }) => {
      const [operation] = plc.operations.find(command.resource, command.action) ?? [];
      return operation && holds(operation);
    });
    if (moves && gateway.assets.isHolder(caller, plc.name)) this.#driver = { visit, caller };
    return verdictsOf(items.length, orders, await Promise.all(pending));
  }

  async service({ username, name }: Asked<"service">): Promise<void> {
    const caller = this.gateway.credentials.callerOf(username);
    const command = { resource: `opcua://${this.plc.name}/${encodeSegment(name)}`, action: "call", params: undefined };
    await this.#turns.next();
    if (caller) await this.gateway.forward(caller, command, { deliver: false });
  }

  async left({ visit }: Asked<"left">): Promise<void> {
    const decided = this.#decided.get(visit);
    this.#decided.delete(visit);
    await decided;
    if (this.#driver?.visit === visit) this.gateway.assets.abandon(this.#driver.caller, this.plc.name);
  }
}
