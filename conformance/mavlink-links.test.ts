import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SigningKey } from "@sint/gate-capability-tokens";
import { commandName, decode, packetOf, Signer, writeFrame } from "@sint/mavlink-wire";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import {
  ACCEPTED,
  at,
  DENIED,
  grant,
  mavlinkClient,
  serveDrone,
  VEHICLE_KEY,
  waypoint,
} from "./mavlink-site.fixture.js";
import { freePort, lacks, scratchFolder, shellIn } from "./shell.fixture.js";

const GCS = { version: 2, system: 255, component: 190 };
const shot = (param1) => ({ command: 2000, param1, target_system: 1, target_component: 1 });
const shots = (site) => site.got("IMAGE_START_CAPTURE").map(({ param1 }) => param1);

/** Gives the site a port for a client that cannot sign, which takes a restart. */
async function withUnsignedPort(site) {
  const [{ username }, port, path] = [await site.login(), await freePort(), join(site.dir, "sint.yaml")];
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(
      "bridge: mavlink",
      `bridge: mavlink\n        unsigned: [{ port: ${port}, credential: ${username} }]`,
    ),
  );
  await site.server.stop();
  await site.serve();
  return { port, username };
}

describe("a signed port", () => {
  it("drops what is unsigned, wrongly signed, old or played again, from any address", async () => {
    const site = await serveDrone();
    const login = await site.login();
    const [agent, thief, streamThief] = [
      await site.agent({ login }),
      await mavlinkClient({ port: login.port }),
      await mavlinkClient({ port: login.port, tcp: true }),
    ];
    const signed = (param1, key, ageMs = 0) =>
      writeFrame(
        packetOf("COMMAND_LONG", shot(param1)),
        { ...GCS, component: param1 },
        0,
        new Signer(key, 0, () => Date.now() - ageMs),
      );
    const [key, good] = [Buffer.from(login.signingKey, "hex"), agent.frame("COMMAND_LONG", shot(1))];
    await agent.ask(() => agent.write(good), "COMMAND_ACK");
    for (const client of [agent, thief, streamThief])
      client.write(
        good,
        thief.frame("COMMAND_LONG", shot(2)),
        thief.frame("COMMAND_LONG", shot(3), { version: 1 }),
        signed(4, VEHICLE_KEY),
        signed(5, key, 61_000),
      );
    await agent.ask(() => agent.write(signed(6, key, 55_000)), "COMMAND_ACK");
    await agent.ask(() => undefined, "SYS_STATUS");
    expect([shots(site), thief.heard, streamThief.heard]).toEqual([[1, 6], [], []]);
  });

  it("takes no frame again after a restart, nor one from far ahead, and tells a client that lags the time", async () => {
    const site = await serveDrone();
    const login = await site.login();
    const agent = await site.agent({ login });
    const good = agent.frame("COMMAND_LONG", shot(1));
    await agent.ask(() => agent.write(good), "COMMAND_ACK");
    await site.server.stop();
    await site.serve();
    const later = await mavlinkClient({ ...login, port: (await site.login()).port });
    const ahead = new Signer(Buffer.from(login.signingKey, "hex"), 9, () => Date.now() + 70_000);
    await later.ask(
      () => later.write(writeFrame(packetOf("COMMAND_LONG", shot(2)), { ...GCS, component: 7 }, 0, ahead), good),
      "SYSTEM_TIME",
    );
    expect([later.heard.length, await later.command("IMAGE_START_CAPTURE", shot(3)), shots(site)]).toEqual([
      1,
      ACCEPTED,
      [1, 3],
    ]);
  });

  it("signs anew with the vehicle's key, in ticks that rise, and ends a session with its credential", async () => {
    const site = await serveDrone();
    const login = await site.login();
    const agent = await site.agent({ login });
    agent.write(...[1, 2, 3].map((each) => agent.frame("COMMAND_LONG", shot(each))));
    await expect.poll(() => shots(site)).toEqual([1, 2, 3]);
    const ticks = site.frames.map(({ bytes }) => bytes.readUIntLE(bytes.length - 12, 6));
    expect(ticks.every((each, index) => index === 0 || each > ticks[index - 1])).toBe(true);
    expect(JSON.stringify([login, await site.verifiedExport()])).not.toContain(VEHICLE_KEY.toString("hex"));
    expect(readFileSync(join(site.dir, "ledger.jsonl"), "utf8")).not.toContain(login.signingKey);

    await site.as("root").credentials.remove(login.username);
    const other = await site.agent();
    const heard = agent.heard.length;
    agent.send("COMMAND_LONG", shot(4));
    await other.command("IMAGE_START_CAPTURE", shot(5));
    await other.ask(() => undefined, "GLOBAL_POSITION_INT");
    expect([shots(site), agent.heard.length]).toEqual([[1, 2, 3, 5], heard]);
  });
});

describe("a client's frames", () => {
  it("are judged one by one, in either version, and only what was judged goes on", async () => {
    const site = await serveDrone();
    const agent = await site.agent({ login: await withUnsignedPort(site) });
    const { payload, ...packet } = packetOf("COMMAND_LONG", shot(3));
    const longer = writeFrame({ ...packet, payload: Buffer.concat([payload, Buffer.from("smuggled")]) }, GCS, 0);
    const unknown = writeFrame({ id: 60_000, crcExtra: 9, payload: Buffer.from([1, 1, 1]) }, GCS, 0);
    // With its last zeros left out, it has no target at all.
    const broadcast = agent.frame("COMMAND_LONG", { ...shot(9), target_system: 0, target_component: 0 });
    const servo = agent.frame("COMMAND_LONG", { command: 183 }, { version: 1 });
    agent.write(
      Buffer.from([0xfd, 200]),
      agent.frame("COMMAND_LONG", shot(1), { version: 1 }),
      servo,
      unknown,
      broadcast,
      agent.frame("COMMAND_LONG", shot(2)),
      longer,
    );
    await expect.poll(() => shots(site)).toEqual([1, 2, 3]);
    await expect.poll(() => agent.acks(183).length > 0 && agent.acks(2000).includes(DENIED)).toBe(true);
    expect([
      site.commands.length,
      Buffer.concat(site.frames.map(({ bytes }) => bytes)).includes("smuggled"),
      agent.acks(183),
      agent.acks(2000).toSorted(),
    ]).toMatchObject([3, false, [DENIED], expect.arrayContaining([DENIED])]);

    site.drone.send({ id: 60_000, crcExtra: 9, payload: Buffer.from([4, 5]) });
    await expect
      .poll(() => agent.heard.find(({ name }) => !name)?.wire)
      .toMatchObject({ id: 60_000, crcExtra: 9, isSigned: false });
  });

  it("cannot speak as the vehicle", async () => {
    const site = await serveDrone();
    const agent = await site.agent();
    const as = (name, fields) => agent.frame(name, fields, { system: 1, component: 1 });
    agent.write(
      as("GLOBAL_POSITION_INT", { time_boot_ms: 2 ** 31, lat: 1, lon: 1 }),
      as("HEARTBEAT", { autopilot: 3, type: 2, custom_mode: 5 }),
      as("COMMAND_LONG", shot(1)),
    );
    await agent.command("IMAGE_START_CAPTURE", shot(2));
    expect([shots(site), (await site.view()).state.position.y, (await site.as("op1").leases.list()).length]).toEqual([
      [2],
      at(0, 0).x / 1e7,
      1,
    ]);
  });

  it("over TCP are not held up by a false start, and not taken from a web page", async () => {
    const site = await serveDrone();
    const login = await withUnsignedPort(site);
    const [page, agent] = [await mavlinkClient({ ...login, tcp: true }), await site.agent({ login, tcp: true })];
    page.write(Buffer.from("POST / HTTP/1.1\r\n\r\n"), page.frame("COMMAND_LONG", shot(1)));
    await expect.poll(() => page.socket.closed).toBe(true);
    agent.write(Buffer.from([0xfd, 255, 0, 0, 0, 1, 1, 0, 0, 0]));
    expect([await agent.command("IMAGE_START_CAPTURE", shot(2)), shots(site)]).toEqual([ACCEPTED, [2]]);
  });

  it("that are random or damaged bring nothing to the vehicle that the ledger lacks", async () => {
    const site = await serveDrone({ drone: { heightM: 10 } });
    const login = await withUnsignedPort(site);
    await site.lease();
    const [agent, stream] = [await site.agent({ login }), await site.agent({ login, tcp: true })];
    const names =
      "COMMAND_LONG COMMAND_INT SET_POSITION_TARGET_LOCAL_NED SET_POSITION_TARGET_GLOBAL_INT SET_MODE MISSION_ITEM MISSION_ITEM_INT MISSION_COUNT PARAM_SET TIMESYNC FILE_TRANSFER_PROTOCOL".split(
        " ",
      );
    const frames = fc.record({
      name: fc.constantFrom(...names),
      command: fc.constantFrom(16, 20, 21, 22, 115, 176, 178, 192, 193, 224, 300, 400, 511, 2000),
      edits: fc.array(fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.nat(255))), {
        maxLength: 12,
      }),
      damage: fc.option(fc.nat(), { freq: 2 }),
      noise: fc.uint8Array({ maxLength: 20 }),
    });
    for (const [index, { name, command, edits, damage, noise }] of fc
      .sample(frames, { seed: 20_270_102, numRuns: 6000 })
      .entries()) {
      const packet = packetOf(name, {
        command,
        target_system: 1,
        target_component: 1,
        coordinate_frame: 1,
        type_mask: 0xdc7,
      });
      for (const [place, byte] of edits) packet.payload[place % packet.payload.length] = byte;
      const frame = writeFrame(packet, { ...GCS, version: 1 + (index % 2) }, index & 0xff);
      if (damage !== null) frame[damage % frame.length] ^= 0x55;
      (index % 3 ? agent : stream).write(frame, noise);
      // A stop voids what waits for the disk, so a client that never paused would get little through.
      if (index % 10 === 0) await agent.command("REQUEST_MESSAGE");
    }
    await expect.poll(() => agent.command("REQUEST_MESSAGE")).toBe(ACCEPTED);
    await site.as("op1").estop.raise();
    const records = await site.verifiedExport();
    const allowed = records.filter(
      ({ decision, action }) => ["allow", "transform"].includes(decision) && action !== "subscribe",
    );
    const fromAgent = site.frames.filter(({ system }) => system !== 249);
    const pauses = 6000 / 10 + 1;
    const speeds = site
      .got("SET_POSITION_TARGET_LOCAL_NED")
      .filter(({ type_mask }) => !(type_mask & 0x38))
      .map(({ vx, vy, vz }) => Math.hypot(vx, vy, vz));
    expect([
      fromAgent.length - pauses > 100,
      fromAgent.length <= allowed.length,
      Math.max(0, ...speeds) <= 5,
      site.autopilot.isArmed,
    ]).toEqual([true, true, true, true]);
    const recorded = new Set(allowed.map(({ resource }) => resource?.split("/").at(-1)));
    const arrived = fromAgent.map(({ definition, payload }) =>
      definition.name.startsWith("COMMAND_") ? commandName(decode(definition, payload).command) : definition.name,
    );
    expect(arrived.filter((name) => !recorded.has(name))).toEqual([]);
  });
});

describe("a vehicle's link", () => {
  async function works(site) {
    const agent = await site.agent();
    expect([
      await agent.upload([waypoint(0, 0), waypoint(5, 0)]),
      await agent.command("DO_REPOSITION", { frame: 3, ...at(50, 0), z: 10 }),
    ]).toEqual([0, ACCEPTED]);
    await site.as("op1").estop.raise();
    await site.held("ESTOP");
    await site.reset();
    await site.lease();
    await site.send("DO_SET_MODE", { param1: 1, param2: 4 });
  }

  it.skipIf(lacks("socat")).each(["serial", "tcp"])(
    "can be %s, and comes back after it is cut (needs socat)",
    async (kind) => {
      const [path, port] = [join(scratchFolder(), "tty"), await freePort()];
      let socat;
      const plugIn = ({ drone }) => {
        const near =
          kind === "tcp" ? `TCP-LISTEN:${port},bind=127.0.0.1,reuseaddr,nodelay` : `PTY,raw,echo=0,link=${path}`;
        socat = spawn("socat", [near, `UDP:127.0.0.1:${drone.port}`], { stdio: "ignore" });
        return { device: kind === "tcp" ? `tcp://127.0.0.1:${port}` : `serial://${path}:115200` };
      };
      onTestFinished(() => socat.kill());
      const site = await serveDrone({ drone: { heightM: 10 }, entry: plugIn });
      expect(existsSync(path)).toBe(kind === "serial");
      await works(site);
      socat.kill();
      await expect.poll(async () => (await site.view()).link).toBe("down");
      plugIn(site);
      await site.ready();
      await expect.poll(() => site.send("IMAGE_START_CAPTURE")).toBe("done");
    },
  );

  it("can be one that the vehicle sends to, in MAVLink 1, which no second sender can take over", async () => {
    const port = await freePort();
    const site = await serveDrone({
      drone: { heightM: 10, key: undefined, version: 1, sendsTo: port },
      entry: { device: `udpin:127.0.0.1:${port}`, signingKey: undefined },
    });
    const impostor = await mavlinkClient({ port, system: 1, component: 1 });
    impostor.every(20, () => impostor.send("HEARTBEAT", { autopilot: 3, type: 2, custom_mode: 5 }));
    await works(site);
    expect([new Set(site.frames.map(({ version }) => version)), impostor.heard]).toEqual([new Set([1]), []]);
  });

  it("is down for a vehicle that does not sign, as sint doctor says", async () => {
    const site = await serveDrone({ drone: { key: undefined }, isAbsent: true });
    const { code, stdout } = await site.sint("doctor");
    expect([code, stdout, (await site.view()).link]).toEqual([
      1,
      expect.stringContaining("does not sign with the configured signingKey"),
      "down",
    ]);
  });

  it("has its ground-station failsafe checked by sint doctor", async () => {
    const site = await serveDrone({ entry: { failsafe: { kind: "groundStation", timeoutMs: 5000 } } });
    expect(await site.sint("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("FS_GCS_ENABLE is 0") });
    site.autopilot.parameters.FS_GCS_ENABLE = 1;
    expect([await site.sint("doctor"), site.commands]).toMatchObject([
      { code: 0, stdout: expect.stringContaining("ArduCopter answers") },
      [],
    ]);
  });

  it("is shared by several vehicles, each with its own agents, lease and e-stop", async () => {
    const port = await freePort();
    const device = `udpin://127.0.0.1:${port}`;
    const site = await serveDrone({
      drone: { heightM: 10, sendsTo: port },
      entry: { device },
      token: { grants: [grant("drone/**")] },
      async others(site, base) {
        site.second = await site.startDrone({ firmware: "px4", heightM: 10, systemId: 2, sendsTo: port });
        return { second: { ...base, device, systemId: 2 } };
      },
    });
    const token = await site.issue({ ...site.draft, subject: "other", grants: [grant("second/**")] });
    await site.lease({}, token);
    const [one, two] = [await site.agent(), await site.agent({ token, target: 2 })];
    one.send("COMMAND_LONG", { ...shot(1), target_system: 2 });
    for (const agent of [one, two]) agent.every(200, () => agent.velocity(1));
    await expect.poll(() => [site.body.speedMps, site.second.autopilot.body.speedMps]).toEqual([1, 1]);
    await site.as("op1").estop.raise("drone");
    await site.held("ESTOP");
    const systems = (agent) => [...new Set(agent.heard.map(({ wire }) => wire.system))];
    expect([site.second.autopilot.doing, systems(one), systems(two), shots(site)]).toEqual(["guided", [1], [2], []]);
  });

  it("is read over HTTP, and no longer heard by a token that has ended", async () => {
    const site = await serveDrone();
    const read = await site
      .as("agent")
      .execute({ tokenId: site.token.id, resource: "mavlink://drone/GLOBAL_POSITION_INT", action: "subscribe" });
    expect(read.result).toMatchObject({ lat: at(0, 0).x, relative_alt: 0 });
    const agent = await site.agent();
    await site.as("root").tokens.revoke(site.token.id);
    const other = await site.agent({ token: await site.issue(site.draft) });
    const heard = agent.heard.length;
    await other.ask(() => undefined, "SYS_STATUS");
    expect(agent.heard).toHaveLength(heard);
  });
});

it("names each fault in the configuration of MAVLink, with its line", async () => {
  const dir = scratchFolder();
  writeFileSync(join(dir, "short.key"), "secret\n");
  const drone = { bridge: "mavlink", device: "udpout://127.0.0.1:9", radiusM: 1, brakingMps2: 3, failsafe: "none" };
  const credential = "sint-0123456789abcdef";
  for (const [assets, message] of [
    [{ drone: { ...drone, device: "udp://127.0.0.1:14550" } }, "device: expected udpin://HOST:PORT where"],
    [{ drone: { ...drone, device: "udpin://0.0.0.0:14550" } }, "so it needs a signingKey"],
    [{ drone: { ...drone, signingKey: { file: "short.key" } } }, "signingKey: must hold 64 hex digits"],
    [{ drone: { ...drone, radiusM: undefined } }, "radiusM: is missing"],
    [{ drone: { ...drone, unsigned: [{ port: 14_560, credential }] } }, "unsigned[0].port: is also the port"],
    [{ drone, twin: drone }, "twin.systemId: drone has this id on the same device"],
    [
      { drone, twin: { ...drone, device: "udpout://127.0.0.1:10" } },
      "twin.port: drone has the systemId 1 at this port too",
    ],
  ]) {
    writeFileSync(
      join(dir, "sint.yaml"),
      stringify(
        { scopes: { site: { issuers: [SigningKey.generate().id], assets } } },
        { aliasDuplicateObjects: false },
      ),
    );
    const { code, stderr } = await shellIn(dir)("serve");
    expect([code, /sint.yaml:\d+/.test(stderr), stderr]).toEqual([2, true, expect.stringContaining(message)]);
  }
});
