import type { Login, ProblemCode } from "@sint/core";
import { loginStatement } from "@sint/core/portable";
import type { Signer } from "./signer.js";

const RENEW_BEFORE_MS = 60_000;

/** The gateway could not be reached, or would not do what was asked. A denied command is a decision, not an error. */
export class SintError extends Error {
  override readonly name = "SintError";

  constructor(
    readonly code: ProblemCode | "UNREACHABLE",
    message: string,
    /** Where in the request's body the fault lies. */
    readonly path?: readonly PropertyKey[],
  ) {
    super(message);
  }
}

export interface ClientOptions {
  readonly url: string;
  readonly key: Signer;
  /** Needed only by a key that more than one scope knows. */
  readonly scope?: string | undefined;
  readonly timeoutMs?: number;
  /** In place of the global one. */
  readonly fetch?: typeof fetch;
}

export interface Call {
  readonly body?: unknown;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** Takes the place of the timeout, for answers that stream. */
  readonly signal?: AbortSignal | undefined;
}

/** HTTP to one gateway as one key, logging in when needed. */
export class Connection {
  #login: Promise<Login> | undefined;
  /** The gateway's clock less this one. */
  #skewMs = 0;

  constructor(readonly options: ClientOptions) {}

  /** By the gateway's clock, which is the one that judges a request's id. */
  async nowMs(): Promise<number> {
    await this.login();
    return Date.now() + this.#skewMs;
  }

  async login(signal?: AbortSignal): Promise<Login> {
    const pending = this.#login;
    const login = await pending?.catch(() => undefined);
    if (login && Date.now() + this.#skewMs < login.expiresAt - RENEW_BEFORE_MS) return login;
    if (this.#login === pending) this.#login = this.#signIn(signal);
    return this.#login as Promise<Login>;
  }

  async #signIn(signal: AbortSignal | undefined): Promise<Login> {
    const { key, scope } = this.options;
    const { challenge } = (await (await this.#fetch("POST", "/v1/login/challenge", { signal })).json()) as {
      challenge: string;
    };
    const signature = await key.sign(loginStatement(challenge, scope));
    const response = await this.#fetch("POST", "/v1/login", {
      body: { id: key.id, challenge, scope, signature },
      signal,
    });
    const login = (await response.json()) as Login;
    this.#skewMs = login.now - Date.now();
    return login;
  }

  async json<T>(method: string, path: string, call: Call = {}): Promise<T> {
    return (await (await this.send(method, path, call)).json()) as T;
  }

  /** A bearer does not outlive its gateway's process, so a refused one is replaced once. Nothing else is retried. */
  async send(method: string, path: string, call: Call): Promise<Response> {
    const { bearer } = await this.login(call.signal);
    try {
      return await this.#fetch(method, path, call, bearer);
    } catch (thrown) {
      if (!(thrown instanceof SintError) || thrown.code !== "UNAUTHENTICATED") throw thrown;
      this.#login = undefined;
      return this.#fetch(method, path, call, (await this.login(call.signal)).bearer);
    }
  }

  async #fetch(method: string, path: string, { body, query = {}, signal }: Call, bearer?: string): Promise<Response> {
    const url = new URL(this.options.url.replace(/\/+$/, "") + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    let response: Response;
    try {
      response = await (this.options.fetch ?? fetch)(url, {
        method,
        headers: { "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) },
        body: body === undefined ? null : JSON.stringify(body),
        signal: signal ?? AbortSignal.timeout(this.options.timeoutMs ?? 30_000),
        redirect: "error",
      });
    } catch (thrown) {
      const { message } = Object(Object(thrown).cause ?? thrown);
      throw new SintError("UNREACHABLE", `No gateway answers at ${url.origin}: ${message}`);
    }
    if (response.ok) return response;
    const { error } = Object(await response.json().catch(() => undefined));
    if (response.status === 404 && !bearer)
      throw new SintError("UNREACHABLE", `${this.options.url} is not a gateway's own address`);
    throw new SintError(
      error?.code ?? "UNREACHABLE",
      error?.message ?? `${url.origin} answered ${response.status}`,
      error?.path,
    );
  }
}
