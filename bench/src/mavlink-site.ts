import { randomBytes } from "node:crypto";
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { SintClient } from "@sint/client";
import { SigningKey } from "@sint/gate-capability-tokens";
import { packetOf, Signer, writeFrame } from "@sint/mavlink-wire";
import { SimulatedDrone } from "@sint/simulators";
import { type Child, SINT, startChild, writeConfig } from "./served-site.js";
import { chainOfThree, draftFor } from "./standard-request.js";

const GUIDED = 4;

/** A bare client that signs. */
export class Pilot {
  readonly socket: Socket = createSocket({ type: "udp4", recvBufferSize: 4 << 20 });
  readonly #signer: Signer;

  private constructor(key: Buffer, linkId: number) {
    this.#signer = new Signer(key, linkId);
  }

  static async connect(port: number, key: Buffer, linkId: number): Promise<Pilot> {
    const pilot = new Pilot(key, linkId);
    pilot.socket.connect(port, "127.0.0.1");
    await once(pilot.socket, "connect");
    return pilot;
  }

  /** `mark` travels as its time. */
  fly(systemId: number, mark: number): void {
    const velocity = { vx: Math.cos(mark / 50) / 5, vy: Math.sin(mark / 50) / 5 };
    const packet = packetOf("SET_POSITION_TARGET_LOCAL_NED", {
      time_boot_ms: mark,
      target_system: systemId,
      target_component: 1,
      coordinate_frame: 1,
      type_mask: 0xdc7,
      ...velocity,
    });
    this.socket.send(writeFrame(packet, { version: 2, system: 255, component: 190 }, mark & 0xff, this.#signer));
  }
}

/** The shipped `sint serve` in front of drones in the air, signed on both sides, under one token three deep and one lease. */
export class MavlinkSite {
  onSetpoint: (mark: number) => void = () => undefined;
  readonly vehicleKey = randomBytes(32);
  readonly drones: SimulatedDrone[] = [];
  server!: Child;
  operator!: SintClient;
  pilot!: Pilot;

  static async start(dir: string, count: number): Promise<MavlinkSite> {
    const site = new MavlinkSite();
    const [root, operator, agent] = [SigningKey.generate(), SigningKey.generate(), SigningKey.generate()];
    const assets: Record<string, object> = {};
    for (let systemId = 1; systemId <= count; systemId++) {
      const drone = await SimulatedDrone.start({
        systemId,
        key: site.vehicleKey,
        onCommand: ({ name, value }) => name.startsWith("SET_POSITION") && site.onSetpoint(Object(value).time_boot_ms),
      });
      drone.autopilot.isArmed = true;
      drone.autopilot.body.position = [0, 0, 10];
      drone.autopilot.setMode(GUIDED);
      site.drones.push(drone);
      assets[`d${systemId}`] = {
        bridge: "mavlink",
        device: drone.url,
        systemId,
        signingKey: { file: "vehicle.key" },
        port: 0,
        radiusM: 1,
        brakingMps2: 3,
        failsafe: "none",
        afterHold: { action: "stay" },
      };
    }
    writeFileSync(join(dir, "vehicle.key"), site.vehicleKey.toString("hex"));
    writeConfig(dir, SigningKey.generate(), { issuers: [root.id], operators: [operator.id], assets });
    site.server = await startChild([SINT, "serve", "--json"], dir);
    const { url } = site.server.hello;
    site.operator = new SintClient({ url, key: operator });
    while ((await site.operator.assets.list()).some(({ state }) => !state?.position));

    const { lon, lat, altM } = SimulatedDrone.HOME;
    const geofence = {
      frame: "wgs84",
      include: [{ circle: { center: [lon, lat] as [number, number], radiusM: 100 } }],
      altitude: { maxM: altM + 30, reference: "amsl" as const },
    };
    const grants = [{ resource: "mavlink://*/**", actions: ["subscribe", "send"] }];
    const chain = chainOfThree(root, agent, { ...draftFor(""), grants, constraints: { maxVelocityMps: 5, geofence } });
    for (const token of chain) await site.operator.tokens.register(token);
    await site.operator.leases.grant({ tokenId: chain[2].id, durationMs: 3_600_000 });
    const { endpoints, signingKey = "" } = await new SintClient({ url, key: agent }).credentials.create(chain[2].id);
    site.pilot = await Pilot.connect(Number(new URL(endpoints?.d1 ?? "").port), Buffer.from(signingKey, "hex"), 0);
    return site;
  }

  async close(): Promise<void> {
    this.pilot.socket.close();
    await this.server.stop();
    await Promise.all(this.drones.map((drone) => drone.close()));
  }
}
