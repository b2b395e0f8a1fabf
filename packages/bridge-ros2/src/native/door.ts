import type { Login } from "@sint/bridging";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { Client } from "../agents/client.js";
import { LEVELS } from "../agents/operations.js";
import { type Premises, Session } from "../agents/session.js";
import type { Operation } from "../link/transport.js";
import type { Domain } from "../settings.js";
import { ChildLine, offered } from "./child-line.js";
import { Mirror } from "./mirror.js";

/** The robot as it appears in an agent's own ROS domain. Whatever is sent there is sent under one credential. */
export class Door {
  readonly #line: ChildLine;
  readonly #mirror: Mirror;
  #session: Session | undefined;

  constructor(
    gateway: PolicyGateway,
    premises: Premises,
    { credential, ...agents }: Domain & { readonly credential: string },
    robot: Domain | undefined,
  ) {
    const login: Login = { gateway, caller: () => gateway.credentials.callerOf(credential) };
    const connect = (isWanted: () => boolean) => {
      const send = (operation: object) => isWanted() && !this.#line.congested && this.#line.send(operation);
      const client = new Client(premises.robot.asset, login, { send, hold: () => undefined, expel: () => undefined });
      client.level = LEVELS.indexOf("warning");
      return client;
    };
    this.#line = new ChildLine(
      { role: "door", agents, interfaces: offered(premises.robot.interfaces) },
      {
        opened: () => {
          // A new process numbers its calls anew, and must not be given the answers to the last one's.
          const session: Session = new Session(
            connect(() => this.#session === session),
            premises,
            undefined,
          );
          this.#session = session;
        },
        heard: (operation) => this.#hear(operation),
        closed: () => {
          this.#session?.end();
          this.#session = undefined;
        },
      },
    );
    this.#mirror = new Mirror(
      connect(() => true),
      premises,
      agents,
      robot,
    );
  }

  #hear(operation: Operation): void {
    if (operation.op === "left_topic") this.#session?.leaveTopics();
    else if (operation.op === "left_action")
      this.#session?.goals.cancel(String(operation.action), undefined, "abandon");
    else if (operation.op !== "status") this.#session?.take(operation);
  }

  async close(): Promise<void> {
    this.#session?.end();
    await Promise.all([this.#line.close(), this.#mirror.close()]);
  }
}
