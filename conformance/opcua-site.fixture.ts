import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import * as ua from "node-opcua";
import { expect, onTestFinished, vi } from "vitest";
import { freePort, ROOT, run } from "./shell.fixture.js";
import { Scope, serveScope } from "./site.fixture.js";

ua.setWarningLogger(() => undefined);
ua.setErrorLogger(() => undefined);

export const PLANT = "urn:test:plant";
export const resource = (...ids) => `opcua://plc${ids.map((id) => `/urn%3Atest%3Aplant/s=${id}`).join("")}`;
export const grant = (id, ranges, actions = ["read", "write"]) => ({ resource: resource(id), actions, ranges });
export const SPEED = { speed: { node: "s=Speed", type: "Double" } };
export const BELT = {
  writes: { belt: { node: "s=Belt", type: "Double", quantity: "speed", unit: "m/s" } },
  safe: [{ write: "belt", value: 0 }],
  travels: false,
  failsafe: "none",
};

/** The Python that has asyncua is the one that runs its `uaserver`. */
function python() {
  const script = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "uaserver"))
    .find(existsSync);
  const beside = join(dirname(script), "python");
  return existsSync(beside) ? beside : /^#!(\S+)/.exec(readFileSync(script, "utf8"))[1];
}

/** One of the programs in asyncua/. The function that it resolves to has it work out an expression. */
export async function asyncua(program, options, onLine) {
  const args = ["-B", join(ROOT, "conformance/asyncua", program), JSON.stringify(options)];
  const child = spawn(python(), args, { stdio: ["pipe", "pipe", "inherit"] });
  const [exited, waiting] = [once(child, "exit"), []];
  createInterface(child.stdout).on("line", (line) => {
    const said = JSON.parse(line.replace(/: NaN/g, ': "NaN"'));
    if ("name" in said) onLine(said);
    else waiting.shift()(said.result);
  });
  const answer = () => new Promise((resolve) => waiting.push(resolve));
  const evaluate = (expression) => child.stdin.write(`${expression}\n`) && answer();
  evaluate.pid = child.pid;
  evaluate.kill = () => {
    child.kill("SIGKILL");
    return exited;
  };
  onTestFinished(evaluate.kill);
  await Promise.race([answer(), exited.then(() => Promise.reject(new Error(`${program} ended`)))]);
  return evaluate;
}

/** An application's certificate, as `peer.pem` and `peer.key.pem`. */
export async function makePeerCertificate(dir) {
  const extensions = [
    "subjectAltName=URI:urn:test:peer,DNS:localhost,IP:127.0.0.1",
    "keyUsage=digitalSignature,nonRepudiation,keyEncipherment,dataEncipherment,keyCertSign",
    "extendedKeyUsage=serverAuth,clientAuth",
    "basicConstraints=CA:FALSE",
  ].flatMap((each) => ["-addext", each]);
  const files = ["-keyout", join(dir, "peer.key.pem"), "-out", join(dir, "peer.pem")];
  // node-opcua points OPENSSL_CONF at a folder of its own.
  const env = { PATH: process.env.PATH };
  const { code, stderr } = await run(
    ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=peer", ...extensions, ...files],
    { env },
  );
  if (code !== 0) throw new Error(stderr);
}

/** node-opcua's client, which asks for reasons with its writes. */
export async function opcuaClient({ url, username, password, namespace = PLANT, pki, reconnects }) {
  const client = ua.OPCUAClient.create({
    endpointMustExist: false,
    connectionStrategy: reconnects ? { maxRetry: -1, maxDelay: 200 } : { maxRetry: 0 },
    clientCertificateManager: new ua.OPCUACertificateManager({ rootFolder: pki, disableFileWatchers: true }),
  });
  onTestFinished(() => client.disconnect());
  await client.connect(url);
  const session = await client
    .createSession(username ? { type: ua.UserTokenType.UserName, userName: username, password } : undefined)
    .catch((error) => client.disconnect().then(() => Promise.reject(error)));
  const ns = (await session.readNamespaceArray()).indexOf(namespace);
  const agent = {
    client,
    session,
    ns,
    reasons: [],
    id: (name) => new ua.NodeId(ua.NodeIdType.STRING, name, ns),
    /** Resolves to the response, or to the name of its fault. */
    ask: (request) =>
      new Promise((resolve) => {
        Object.assign(request.requestHeader, {
          authenticationToken: session.authenticationToken,
          returnDiagnostics: 0x3e0,
        });
        client.performMessageTransaction(request, (error, response) => {
          agent.reasons.push(
            ...(response?.diagnosticInfos ?? []).flatMap(({ additionalInfo }) => additionalInfo || []),
          );
          resolve(error ? (error.response?.responseHeader.serviceResult.name ?? "closed") : response);
        });
      }),
    item: (name, value, dataType = "Double", more) => ({
      nodeId: agent.id(name),
      attributeId: ua.AttributeIds.Value,
      value: {
        value: { dataType, value, arrayType: Array.isArray(value) && dataType !== "Int64" ? "Array" : "Scalar" },
      },
      ...more,
    }),
    async writeAll(nodesToWrite, requestHeader) {
      const response = await agent.ask(new ua.WriteRequest({ nodesToWrite, requestHeader }));
      return response.results?.map(({ name }) => name) ?? [response];
    },
    write: async (...item) => (await agent.writeAll([agent.item(...item)]))[0],
    /** Each value, or else its status. */
    async read(...names) {
      const response = await agent.ask(
        new ua.ReadRequest({ nodesToRead: names.map((name) => ({ nodeId: agent.id(name) })) }),
      );
      return (
        response.results?.map(({ statusCode, value }) => (statusCode.isGood() ? value.value : statusCode.name)) ??
        response
      );
    },
    async call(object, method, ...values) {
      const inputArguments = values.map((value) => ({ dataType: "Double", value }));
      const methodsToCall = [{ objectId: agent.id(object), methodId: agent.id(method), inputArguments }];
      return (await agent.ask(new ua.CallRequest({ methodsToCall }))).results[0];
    },
    /** Resolves to the list that its values go into. */
    async monitor(name) {
      agent.subscription ??= await session.createSubscription2({
        requestedPublishingInterval: 20,
        publishingEnabled: true,
      });
      const values = [];
      const item = ua.ClientMonitoredItem.create(
        agent.subscription,
        { nodeId: agent.id(name) },
        { samplingInterval: 10, queueSize: 100 },
      );
      item.on("changed", ({ value }) => values.push(value.value));
      await new Promise((resolve, reject) =>
        item.on("initialized", resolve).on("err", (message) => reject(new Error(message))),
      );
      return values;
    },
  };
  return agent;
}

export class PlcScope extends Scope {
  async startPlc(options) {
    this.port ??= await freePort();
    this.plc = await asyncua("plc.py", { port: this.port, ...options }, (command) => this.received.push(command));
  }

  /** What the PLC was sent for one node or method. */
  got(name) {
    return this.received.filter((each) => each.name === name).map(({ value }) => value);
  }

  view(asset = "plc") {
    return super.view(asset);
  }

  async ready() {
    const isUp = ({ link, silent }) => link === "up" && silent.length === 0;
    if (!this.isAbsent) await vi.waitUntil(async () => isUp(await this.view()), { timeout: 20_000, interval: 10 });
  }

  async login(token = this.token) {
    const { endpoints, username, password } = await this.as("root").credentials.create(token.id);
    return { url: endpoints.plc, username, password, pki: join(this.dir, "client-pki") };
  }

  async agent(token) {
    return opcuaClient(await this.login(token));
  }

  /** The id of the gateway's child process that is the PLC's door, or its keeper. */
  child(role) {
    const { pid } = this.server;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return Number(children.find((each) => readFileSync(`/proc/${each}/cmdline`, "utf8").includes(`opcua-${role}`)));
  }

  async stopped(cause, status = "confirmed") {
    await expect.poll(async () => (await this.view()).stop).toEqual({ cause, status });
  }
}

/** `sint serve` in front of an asyncua PLC. The agent has a token, and a lease on all of it unless `leased` is false. */
export async function servePlc({
  entry,
  plc,
  grants = [grant("Speed", { value: { min: 0, max: 1200 } })],
  constraints,
  leased = true,
  isAbsent,
  scope,
  others,
  ...options
} = {}) {
  const site = Object.assign(new PlcScope(), { isAbsent });
  await site.startPlc(plc);
  const own = {
    bridge: "opcua",
    device: `opc.tcp://127.0.0.1:${site.port}`,
    username: "sint",
    password: { file: "plc.password" },
    port: 0,
    namespace: PLANT,
    writes: SPEED,
    ...entry,
  };
  const section = { ...site.roles, assets: { plc: own, ...(await others?.(site)) }, ...scope };
  await serveScope(site, section, { files: { "plc.password": "plc-password\n" }, ...options });
  site.token = await site.issue({ grants, constraints });
  if (leased) await site.lease();
  return site;
}
