import type { IncomingHttpHeaders } from "node:http";
import type { Problem, Result } from "@sint/core";
import type { BoundCaller, Bridges, PolicyGateway } from "@sint/gate-policy-gateway";
import type { Connections } from "./connections.js";
import type { Secret } from "./secret.js";

/** What a bridge may read beside its own part of the configuration. */
export interface Surroundings {
  secret(secret: Secret): Result<string>;
  /** The path is as the configuration has it. */
  file(path: string): Result<string>;
  /** Where such a path leads. */
  locate(path: string): string;
}

/** What the server lends to a bridge's listeners. */
export interface Host {
  readonly address: string;
  readonly tls: { readonly cert: string; readonly key: string } | undefined;
  readonly connections: Connections;
  /** Why a request from a web page is turned away. */
  guard(headers: IncomingHttpHeaders): Problem | undefined;
}

/** A connection whose credential has been checked. */
export interface Login {
  readonly gateway: PolicyGateway;
  /** Whom the credential speaks for now, if anyone. */
  caller(): BoundCaller | undefined;
}

/** How an agent reaches the gateway's HTTP port, and its credential. */
export interface Approach {
  readonly url: URL;
  readonly username: string;
  readonly password: string;
}

export interface Finding {
  /** The asset, or whatever else was looked at. */
  readonly subject: string;
  readonly status: "ok" | "warning" | "failed";
  readonly message: string;
}

/** Two YAML texts, for a person to finish. */
export interface Draft {
  /** What to add to the asset's entry. */
  readonly entry: string;
  readonly token: string;
  readonly summary: string;
}

/** One protocol in one scope: the kernel's way to its machines, and the agents' way in. Making one opens nothing. */
export interface Bridge<Socket = never> {
  readonly assets: Bridges;
  /** Looks at the machines, and sends them no command. */
  probe(): Promise<Finding[]>;
  /** For a machine that describes itself. `from` is where in that description to start. */
  draft?(asset: string, from: string | undefined): Promise<Result<Draft>>;
  /** For a protocol with access control of its own: a policy under which only SINT may command the machine. */
  accessPolicy?(asset: string): string;
  /** Where an ordinary client connects to work one of its assets. */
  endpoint(asset: string, approach: Approach): string;
  /** For a protocol with ports of its own. Returns how to close them. */
  listen?(gateway: PolicyGateway, host: Host): Promise<Result<() => unknown>>;
  /** For one whose agents come to the HTTP port, at `/SCHEME/ASSET`. */
  accept?(socket: Socket, asset: string, login: Login): void;
}
