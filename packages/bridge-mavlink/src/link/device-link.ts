import { Redial } from "@sint/bridging";
import { messageOf } from "@sint/core";
import {
  type Frame,
  type Heading,
  isSignedBy,
  type Packet,
  packetOf,
  ReplayGuard,
  Signer,
  writeFrame,
} from "@sint/mavlink-wire";
import type { Address } from "./address.js";
import { type Channel, openChannel, type Peer } from "./channels.js";

/** Neither the id nor the type of a ground station, so that SINT's heartbeat feeds no failsafe that waits for one. */
export const OWN = { system: 249, component: 194 } as const;
const HEARTBEAT = packetOf("HEARTBEAT", { type: 18, autopilot: 8, system_status: 4, mavlink_version: 3 });
const HEARTBEAT_MS = 1000;
const CALLING_MS = 100;
export const SILENCE_MS = 3000;

export interface Member {
  readonly key: Buffer | undefined;
  hear(frame: Frame): void;
}

interface Route extends Member {
  readonly signer: Signer | undefined;
  readonly guard: ReplayGuard;
  peer: Peer | undefined;
  version: 1 | 2;
  heardAtMs: number;
  greetedAtMs: number;
}

/** The link to one address, which the vehicles behind it share. */
export class DeviceLink {
  /** Why nothing is heard, where that is known. */
  fault: string | undefined;
  /** By system id. */
  readonly #routes = new Map<number, Route>();
  /** By key, since vehicles that share one must never see a timestamp twice. */
  readonly #signers = new Map<string, Signer>();
  readonly #sequences = new Map<number, number>();
  readonly #redial = new Redial(() => void this.#open());
  #channel: Channel | undefined;
  #timer: NodeJS.Timeout | undefined;
  #heardAtMs = 0;
  #openedAtMs = 0;

  constructor(private readonly address: Address) {}

  get load(): number {
    return this.#channel?.load ?? 0;
  }

  /** The first to join opens it. */
  join(systemId: number, member: Member): void {
    const { key } = member;
    const signer = key && (this.#signers.get(key.toString("hex")) ?? new Signer(key));
    if (key && signer) this.#signers.set(key.toString("hex"), signer);
    this.#routes.set(systemId, {
      ...member,
      signer,
      guard: new ReplayGuard(),
      peer: undefined,
      version: 2,
      heardAtMs: -Infinity,
      greetedAtMs: -Infinity,
    });
    if (this.#timer) return;
    this.#timer = setInterval(() => this.#tick(), CALLING_MS);
    void this.#open();
  }

  /** The last to leave closes it. */
  leave(systemId: number): void {
    if (!this.#routes.delete(systemId) || this.#routes.size > 0) return;
    clearInterval(this.#timer);
    this.#redial.end();
    this.#channel?.close(false);
    this.#channel = undefined;
  }

  send(systemId: number, packet: Packet, { system, component }: Omit<Heading, "version"> = OWN): void {
    const route = this.#routes.get(systemId);
    if (!route) return;
    const source = (system << 8) | component;
    const seq = ((this.#sequences.get(source) ?? -1) + 1) & 0xff;
    this.#sequences.set(source, seq);
    this.#channel?.send(
      writeFrame(packet, { version: route.version, system, component }, seq, route.signer),
      route.peer,
    );
  }

  async #open(): Promise<void> {
    let channel: Channel | undefined;
    const closed = (why: string) => channel === this.#channel && channel && this.#drop(why);
    try {
      channel = await openChannel(this.address, {
        heard: (frame, from) => this.#hear(frame, from),
        closed: (why) => setImmediate(closed, why),
      });
    } catch (thrown) {
      this.#drop(messageOf(thrown));
      return;
    }
    this.#heardAtMs = this.#openedAtMs = performance.now();
    if (this.#redial.ended) channel.close(true);
    else this.#channel = channel;
  }

  #drop(why: string): void {
    this.fault = why;
    this.#channel?.close(true);
    this.#channel = undefined;
    this.#redial.dropped();
  }

  #hear(frame: Frame, from: Peer | undefined): void {
    const route = this.#routes.get(frame.system);
    if (!route) return;
    const nowMs = performance.now();
    if (route.key && !isSignedBy(frame, route.key))
      this.fault = `system ${frame.system} does not sign with the configured signingKey`;
    else if (route.key && !route.guard.isFresh(frame, Date.now()))
      this.fault = `the timestamps of system ${frame.system} are old`;
    else if (this.#isFromPeer(route, from, nowMs)) {
      route.signer?.follow(frame);
      route.peer = from;
      route.version = frame.version;
      route.heardAtMs = this.#heardAtMs = nowMs;
      this.fault = undefined;
      this.#redial.connected();
      route.hear(frame);
    }
  }

  /** While a vehicle speaks from one address, no other can speak for it, or draw its commands away. */
  #isFromPeer({ peer, heardAtMs }: Route, from: Peer | undefined, nowMs: number): boolean {
    return (from?.port === peer?.port && from?.address === peer?.address) || nowMs - heardAtMs > SILENCE_MS;
  }

  #tick(): void {
    const nowMs = performance.now();
    // A new connection holds no old command that could arrive once the network heals.
    if (this.#channel && this.address.kind === "tcp" && nowMs - this.#heardAtMs > SILENCE_MS)
      this.#drop("it is silent");
    const isCalling = this.#heardAtMs === this.#openedAtMs && nowMs - this.#openedAtMs < HEARTBEAT_MS;
    const greeted = new Set<unknown>();
    for (const [systemId, route] of this.#routes) {
      if (!isCalling && nowMs - route.greetedAtMs < HEARTBEAT_MS) continue;
      route.greetedAtMs = nowMs;
      // Vehicles at one address and under one key hear the same one.
      const audience = route.peer ?? route.signer;
      if (!greeted.has(audience)) this.send(systemId, HEARTBEAT);
      greeted.add(audience);
    }
  }
}
