import { createServer as createHttpServer, type Server } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { getRequestListener } from "@hono/node-server";
import { Connections, type Host, listenOn } from "@sint/bridging";
import { allOk, err, fail, isErr, messageOf, ok, type Result } from "@sint/core";
import { PolicyGateway } from "@sint/gate-policy-gateway";
import { SqliteStore } from "@sint/persistence";
import type { Logger } from "pino";
import { createApp } from "./app.js";
import { readSigningKey, readText } from "./config/files.js";
import { bridgeOf, type Config } from "./config/load.js";
import { loadPlugins } from "./config/plugins.js";
import type { Listen } from "./config/schema.js";
import { type LocalAnswer, type LocalRequest, listenLocally } from "./local-socket.js";
import { logEvents } from "./log.js";
import { describeRoutes } from "./openapi.js";
import { originGuard } from "./origin-guard.js";
import { ROUTES } from "./routes/registry.js";
import type { Site } from "./routes/route.js";
import { Sessions } from "./sessions.js";
import { takingTurns } from "./turn-taking.js";
import { HttpRequest, Wire } from "./wire.js";

const REQUEST_TIMEOUT_MS = 30_000;

export interface RunningServer {
  readonly url: string;
  readonly gateways: readonly PolicyGateway[];
  /** Stops the machines first. */
  close(): Promise<void>;
}

export function urlOf({ host, tls }: Listen, port: number): string {
  const reachable = { "0.0.0.0": "localhost", "::": "localhost" }[host] ?? host;
  return `${tls ? "https" : "http"}://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

export interface ServerOptions {
  readonly log?: Logger | undefined;
  /** The built dashboard, to serve at the root. */
  readonly dashboardDir?: string;
}

export async function startServer(config: Config, options: ServerOptions = {}): Promise<Result<RunningServer>> {
  const gateways: PolicyGateway[] = [];
  const closers: (() => unknown)[] = [];
  let closed: Promise<void> | undefined;
  async function shutDown(): Promise<void> {
    await Promise.all(gateways.map((gateway) => gateway.close()));
    for (const closer of closers.reverse()) await closer();
  }
  const close = () => {
    closed ??= shutDown();
    return closed;
  };

  const opened = await openGateways(config, gateways, closers, options.log);
  const url = isErr(opened) ? err(opened.failure) : await listen(config, gateways, closers, options);
  if (!isErr(url)) return ok({ url: url.success, gateways, close });
  await close();
  return err(url.failure);
}

async function openGateways(
  config: Config,
  gateways: PolicyGateway[],
  closers: (() => unknown)[],
  log?: Logger,
): Promise<Result<void>> {
  const key = readSigningKey(config.gatewayKeyPath);
  if (isErr(key)) return err(key.failure);
  const store = await SqliteStore.open(config.storePath);
  if (isErr(store)) return err(store.failure);
  closers.push(() => store.success.close());
  for (const { input, bridged, pluginPaths, keyNames } of config.scopes) {
    const plugins = await loadPlugins(pluginPaths);
    if (isErr(plugins)) return err(plugins.failure);
    const gateway = await PolicyGateway.open({
      policy: input,
      store: store.success,
      key: key.success,
      bridges: bridged,
      plugins: plugins.success,
      keyNames,
    });
    if (isErr(gateway)) return err(gateway.failure);
    gateways.push(gateway.success);
    if (log) logEvents(gateway.success, input.issuers[0] as string, log);
  }
  return ok(undefined);
}

async function listen(
  config: Config,
  gateways: PolicyGateway[],
  closers: (() => unknown)[],
  { log, dashboardDir }: ServerOptions,
): Promise<Result<string>> {
  const { host, port, tls } = config.listen;
  const sessions = new Sessions(gateways);
  const guard = originGuard(config.listen);
  let openApi: object | undefined;
  const site: Site = {
    sessions,
    gateways,
    endpoint(scope, asset, authority, login) {
      const url = URL.parse(`${tls ? "https" : "http"}://${authority}`);
      return url ? bridgeOf(config.scopes, scope, asset)?.endpoint(asset, { url, ...login }) : undefined;
    },
    openApi: () => {
      openApi ??= describeRoutes(ROUTES);
      return openApi;
    },
  };
  const app = createApp(site, guard, (error) => log?.error(error), dashboardDir);
  const listener = takingTurns(getRequestListener(app.fetch), ROUTES);
  const secrets = tls && allOk({ cert: readText(tls.cert), key: readText(tls.key) });
  if (secrets && isErr(secrets)) return err(secrets.failure);
  const lent: Host = { address: host, tls: secrets?.success, connections: new Connections(), guard };
  const wire = new Wire(config.scopes, sessions, lent);
  try {
    for (const [index, gateway] of gateways.entries()) {
      for (const bridge of config.scopes[index]?.bridges ?? []) {
        const listening = await bridge.listen?.(gateway, lent);
        if (listening && isErr(listening)) return err(listening.failure);
        if (listening) closers.push(listening.success);
      }
    }
    const options = {
      requestTimeout: REQUEST_TIMEOUT_MS,
      headersTimeout: REQUEST_TIMEOUT_MS,
      keepAliveTimeout: 65_000,
      IncomingMessage: HttpRequest,
    };
    const server: Server = secrets
      ? createHttpsServer({ ...options, ...secrets.success }, listener)
      : createHttpServer(options, listener);
    server.on("upgrade", (request, socket, head) => wire.upgrade(request, socket, head));
    const bound = await listenOn(server, host, port);
    if (isErr(bound)) return err(bound.failure);
    closers.push(() => {
      wire.close();
      server.close().closeAllConnections();
    });
    const url = urlOf(config.listen, bound.success);
    closers.push(await listenLocally(config.path, (request) => answerLocally(request, url, gateways)));
    return ok(url);
  } catch (thrown) {
    return fail("UNAVAILABLE", `The gateway cannot listen: ${messageOf(thrown)}`);
  }
}

/** Whoever can open the local socket runs the gateway, and may stop any of its scopes. */
async function answerLocally(
  request: LocalRequest,
  url: string,
  gateways: readonly PolicyGateway[],
): Promise<LocalAnswer> {
  if (request.op !== "estop") return { url };
  const chosen = gateways.filter(({ scope }) => (request.scope ?? scope) === scope);
  const raised = await Promise.all(chosen.map(({ estop }) => estop.raise("local", request.asset, request.reason)));
  const receipts = raised.flatMap((each) => (isErr(each) ? [] : [each.success]));
  if (receipts.length > 0) return { receipts };
  const missing = chosen.length > 0 ? `asset ${request.asset}` : `scope ${request.scope}`;
  return {
    error: {
      code: "NOT_FOUND",
      message: `There is no ${missing}; a bare sint estop stops all`,
    },
  };
}
