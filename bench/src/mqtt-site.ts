import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { SintClient } from "@sint/client";
import { SigningKey } from "@sint/gate-capability-tokens";
import { generate, type Packet } from "mqtt-packet";
import { type Child, SINT, startChild, writeConfig } from "./served-site.js";
import { chainOfThree, draftFor } from "./standard-request.js";

export interface Address {
  readonly port: number;
  readonly username?: string;
  readonly password?: string;
}

export const encode = (packet: Packet) => generate(packet, { protocolVersion: 4 });

/** A bare client of 3.1.1, so that the benchmark's own share of the two cores stays small. */
export async function connectClient(
  { port, username, password }: Address,
  clientId: string,
  filter?: string,
): Promise<Socket> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true });
  socket.write(
    encode({
      cmd: "connect",
      clientId,
      username,
      password: password ? Buffer.from(password) : undefined,
      keepalive: 0,
    }),
  );
  const [connack] = await once(socket, "data");
  if (connack[3] !== 0) throw new Error(`The connection was refused with ${connack[3]}`);
  if (!filter) return socket;
  socket.write(encode({ cmd: "subscribe", messageId: 1, subscriptions: [{ topic: filter, qos: 0 }] }));
  await once(socket, "data");
  return socket;
}

/** Calls back with the `openPercent` of each message. They are short, and so have one byte of length. */
export function onSetpoint(socket: Socket, hear: (openPercent: number) => void): void {
  let rest: Buffer | undefined;
  socket.on("data", (chunk: Buffer) => {
    const bytes = rest ? Buffer.concat([rest, chunk]) : chunk;
    let at = 0;
    for (
      let end = 2 + (bytes[1] ?? 0);
      at + 1 < bytes.length && end <= bytes.length;
      end += 2 + (bytes[end + 1] ?? 0)
    ) {
      hear(Number(bytes.toString("latin1", bytes.lastIndexOf(":", end - 1) + 1, end - 1)));
      at = end;
    }
    rest = at < bytes.length ? bytes.subarray(at) : undefined;
  });
}

/** The shipped `sint serve` in front of a Mosquitto, with a fleet of valves under one token three deep and one lease. */
export class MqttSite {
  broker!: Address;
  gateway!: Address;
  server!: Child;
  operator!: SintClient;
  tokenId!: string;
  #stopBroker!: () => void;

  static async start(dir: string, devices: number): Promise<MqttSite> {
    const site = new MqttSite();
    await site.#startBroker(dir);
    const [root, operator, agent] = [SigningKey.generate(), SigningKey.generate(), SigningKey.generate()];
    const valves = {
      bridge: "mqtt",
      topics: "plant/{device}/#",
      devices: [`v0..v${devices - 1}`],
      commands: {
        "plant/{device}/set": { fields: { "/openPercent": { quantity: "setpoint" } }, safe: { openPercent: 0 } },
      },
      reports: { "plant/{device}/state": { setpoints: { openPercent: "/openPercent" } } },
    };
    const brokers = { plant: { url: `mqtt://127.0.0.1:${site.broker.port}`, port: 0 } };
    writeConfig(dir, SigningKey.generate(), {
      issuers: [root.id],
      operators: [operator.id],
      brokers,
      assets: { valves },
    });
    site.server = await startChild([SINT, "serve", "--json"], dir);
    const { url } = site.server.hello;
    site.operator = new SintClient({ url, key: operator });
    while ((await site.operator.assets.get("valves")).link !== "up");
    const grants = [
      { resource: "mqtt://valves/plant/*/set", actions: ["publish"], ranges: { openPercent: { min: 0, max: 80 } } },
    ];
    const chain = chainOfThree(root, agent, { ...draftFor(""), grants });
    for (const token of chain) await site.operator.tokens.register(token);
    site.tokenId = chain[2].id;
    await site.lease();
    const { endpoints, username, password } = await new SintClient({ url, key: agent }).credentials.create(
      site.tokenId,
    );
    site.gateway = { port: Number(new URL(endpoints?.valves ?? "").port), username, password };
    return site;
  }

  async lease(): Promise<void> {
    await this.operator.leases.grant({ tokenId: this.tokenId, durationMs: 3_600_000 });
  }

  async #startBroker(dir: string): Promise<void> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    const settings = [
      `user ${userInfo().username}`,
      `listener ${port} 127.0.0.1`,
      "allow_anonymous true",
      "set_tcp_nodelay true",
      "max_queued_messages 0",
      "connection_messages false",
    ];
    writeFileSync(join(dir, "mosquitto.conf"), `${settings.join("\n")}\n`);
    const child = spawn("mosquitto", ["-c", "mosquitto.conf"], { cwd: dir, stdio: ["ignore", "ignore", "pipe"] });
    this.#stopBroker = () => child.kill();
    process.once("exit", this.#stopBroker);
    for (let log = ""; !log.includes(" running"); ) log += await once(child.stderr, "data");
    child.stderr.resume();
    this.broker = { port };
  }

  async close(): Promise<void> {
    await this.server.stop();
    this.#stopBroker();
  }
}
