import type { NodeId, Request, Response } from "node-opcua";
import type { Questions } from "../messages.js";
import type { NodeName } from "../node-names.js";

/** Asks the kernel. */
export type Ask = <Name extends keyof Questions>(
  name: Name,
  question: Parameters<Questions[Name]>[0],
) => Promise<Awaited<ReturnType<Questions[Name]>>>;

/** What the services need of one agent's session. */
export interface Visitor {
  readonly id: number;
  readonly username: string;
  readonly ask: Ask;
  /** As the agent's own session with the PLC has them. */
  namesOf(nodeIds: readonly NodeId[]): Promise<(NodeName | undefined)[]>;
  /** On that session, with some members changed. */
  forward<R extends Request>(request: R, changes?: Partial<R>): Promise<Response>;
}
