import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SintClient } from "@sint/client";
import { SigningKey } from "@sint/gate-capability-tokens";
import { SimulatedMixer } from "@sint/simulators";
import * as ua from "node-opcua";
import { addedLatency } from "./added-latency.js";
import { atMost, inScratchFolder, percentile, type Row } from "./measure.js";
import { transportSettings } from "./opcua-chunks.js";
import { type Child, SINT, startChild, writeConfig } from "./served-site.js";
import { chainOfThree, draftFor } from "./standard-request.js";

const LOGIN = { userName: "sint", password: "bench" };
const TAGS = 10_000;
const ROUNDS = 10;
const SPEED = "ns=2;s=Mixer.Speed";

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** The shipped `sint serve` in front of the mixer, under a token three deep and a lease. */
class PlcSite {
  readonly #ends: (() => unknown)[] = [];
  plc!: Child;
  server!: Child;
  operator!: SintClient;
  agent!: ua.ClientSession;
  readyMs = 0;

  constructor(private readonly dir: string) {}

  async start(tags: number): Promise<this> {
    const { dir } = this;
    ua.setWarningLogger(() => undefined);
    this.plc = await this.child([beside("opcua-plc.js"), LOGIN.userName, LOGIN.password, String(tags)]);
    const [root, operator, agent] = [SigningKey.generate(), SigningKey.generate(), SigningKey.generate()];
    const mixer = {
      bridge: "opcua",
      device: this.plc.hello.url,
      username: LOGIN.userName,
      password: { file: "plc.password" },
      port: 0,
      namespace: SimulatedMixer.NAMESPACE,
      writes: { speed: { node: "s=Mixer.Speed", type: "Double" } },
      safe: [{ write: "speed", value: 0 }],
    };
    writeFileSync(join(dir, "plc.password"), LOGIN.password);
    writeConfig(dir, SigningKey.generate(), { issuers: [root.id], operators: [operator.id], assets: { mixer } });
    // The first start makes the certificates.
    for (let start = 0; start < 2; start++) {
      await this.server?.stop();
      const sinceMs = performance.now();
      this.server = await this.child([SINT, "serve", "--json"]);
      this.readyMs = performance.now() - sinceMs;
      this.operator = new SintClient({ url: this.server.hello.url, key: operator });
      while ((await this.operator.assets.get("mixer")).link !== "up") await delay(10);
    }
    const grants = [
      {
        resource: "opcua://mixer/urn%3Asint%3Ademo/s=Mixer.Speed",
        actions: ["write"],
        ranges: { value: { min: 0, max: 1200 } },
      },
      { resource: "opcua://mixer/urn%3Asint%3Ademo/*", actions: ["read"] },
    ];
    const chain = chainOfThree(root, agent, { ...draftFor(""), grants });
    for (const token of chain) await this.operator.tokens.register(token);
    await this.operator.leases.grant({ tokenId: chain[2].id, durationMs: 3_600_000 });
    const {
      endpoints,
      username,
      password = "",
    } = await new SintClient({ url: this.server.hello.url, key: agent }).credentials.create(chain[2].id);
    this.agent = await this.connect(endpoints?.mixer ?? "", { userName: username, password });
    return this;
  }

  async child(args: string[]): Promise<Child> {
    const child = await startChild(args, this.dir);
    this.#ends.push(child.stop);
    return child;
  }

  async connect(url: string, login?: typeof LOGIN): Promise<ua.ClientSession> {
    const store = new ua.OPCUACertificateManager({
      rootFolder: join(this.dir, "client-pki"),
      disableFileWatchers: true,
    });
    const client = ua.OPCUAClient.create({
      endpointMustExist: false,
      clientCertificateManager: store,
      keepSessionAlive: true,
      transportSettings,
    });
    await client.connect(url);
    this.#ends.push(() => client.disconnect());
    return client.createSession(login && { type: ua.UserTokenType.UserName, ...login });
  }

  async close(): Promise<void> {
    for (const end of this.#ends.reverse()) await end();
  }
}

/** From the request leaving to its answer. */
export function opcua(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await new PlcSite(dir).start(0);
    const { url } = site.plc.hello;
    const forwarder = await site.child([beside("opcua-forwarder.js"), url, LOGIN.userName, LOGIN.password]);
    const sessions = [await site.connect(url, LOGIN), await site.connect(forwarder.hello.url), site.agent] as const;
    const check = (status: ua.StatusCode) => status.isGood() || Promise.reject(new Error(`The answer was ${status}`));
    const write = (session: ua.ClientSession) => async (value: number) =>
      check(
        await session.write({
          nodeId: SPEED,
          attributeId: ua.AttributeIds.Value,
          value: { value: { dataType: "Double", value } },
        }),
      );
    const read = (session: ua.ClientSession) => async () => check((await session.read({ nodeId: SPEED })).statusCode);
    const rows = [atMost("sint serve ready, with OPC UA", site.readyMs, "ms", 2000)];
    for (const [name, over] of [
      ["write", write],
      ["read", read],
    ] as const)
      rows.push(
        await addedLatency(
          `An OPC UA ${name}`,
          dir,
          [over(sessions[0]), over(sessions[1]), over(sessions[2])],
          "forwarder",
        ),
      );
    await site.close();
    return rows;
  });
}

/** Resolves to how long it took to create the items, and to the age at which each later change arrived. */
async function monitorTags(session: ua.ClientSession): Promise<[createMs: number, agesMs: number[]]> {
  const subscription = await session.createSubscription2({
    requestedPublishingInterval: 50,
    publishingEnabled: true,
    maxNotificationsPerPublish: 0,
  });
  const changes: [madeAtMs: number, ageMs: number][] = [];
  subscription.on("raw_notification", ({ notificationData }) => {
    const nowMs = Date.now();
    for (const data of notificationData ?? [])
      for (const { value } of (data as ua.DataChangeNotification).monitoredItems ?? [])
        changes.push([value.value.value, nowMs - value.value.value]);
  });
  const startMs = performance.now();
  for (let from = 0; from < TAGS; from += 1000) {
    const items = Array.from({ length: 1000 }, (_item, index) => ({ nodeId: `ns=2;s=Tag${from + index}` }));
    await subscription.monitorItems(items, { samplingInterval: 0, queueSize: 4 }, ua.TimestampsToReturn.Both);
  }
  const createMs = performance.now() - startMs;
  const fromMs = Date.now() + 2000;
  await delay(2000 + (ROUNDS + 3) * 1000);
  await subscription.terminate();
  const rounds = new Set(
    [...new Set(changes.map(([madeAtMs]) => madeAtMs))].filter((each) => each > fromMs).slice(0, ROUNDS),
  );
  return [createMs, changes.filter(([madeAtMs]) => rounds.has(madeAtMs)).map(([, ageMs]) => ageMs)];
}

export function opcuaItems(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const site = await new PlcSite(dir).start(TAGS);
    const [directCreateMs, direct] = await monitorTags(await site.connect(site.plc.hello.url, LOGIN));
    const [createMs, through] = await monitorTags(site.agent);
    const { pid } = site.server.process;
    const pids = [pid, ...readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean)];
    const peaksMb = pids.map(
      (each) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${each}/status`, "utf8"))?.[1]) / 1000,
    );
    await site.close();
    const ages = (all: number[]) => percentile(all, 0.99).toFixed(0);
    return [
      {
        ...atMost(
          "10,000 monitored items that change each second, changes lost",
          ROUNDS * TAGS - through.length,
          "changes",
          0,
        ),
        note: `of ${ROUNDS * TAGS}; p99 age ${ages(through)} ms, direct ${ages(direct)}; created in ${createMs.toFixed(0)} ms, direct ${directCreateMs.toFixed(0)}`,
      },
      {
        ...atMost(
          "10,000 monitored items, memory of the three processes",
          peaksMb.reduce((a, b) => a + b),
          "MB",
          500,
        ),
        note: peaksMb.map(Math.round).join(" + "),
      },
    ];
  });
}
