import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { rawAgent, roslibAgent } from "./agents.fixture.js";
import { launch, scratchFolder } from "./shell.fixture.js";
import { PATIENT, serveSite, twist, verdict } from "./site.fixture.js";

async function drive(site) {
  const agent = await roslibAgent(await site.endpoint());
  agent.stream(0.1);
  await expect.poll(() => site.rover.body.speedMps).toBe(0.1);
  return agent;
}

const untilAtRest = (site) => expect.poll(() => site.rover.body.speedMps).toBe(0);

describe("kill -9", () => {
  it("under load leaves every command that the rover received in a ledger that verifies", async () => {
    const site = await serveSite();
    const endpoint = new URL(await site.endpoint());
    let count = 0;
    for (const received of [100, 257, 431]) {
      endpoint.port = new URL(site.url).port;
      const agents = await Promise.all([1, 2, 3].map(() => rawAgent(endpoint)));
      const flood = setInterval(() => {
        // Each speed is its own name. They alternate, so that the rover stays where it is.
        for (const agent of agents) agent.publish(twist((++count % 2 ? 1 : -1) * (0.1 + count / 1e7)));
        site.note(count).catch(() => undefined);
      }, 2);
      onTestFinished(() => clearInterval(flood));
      await expect.poll(() => site.speeds.filter(Boolean).length, { interval: 1 }).toBeGreaterThan(received);
      const killed = site.server.stop("SIGKILL");
      clearInterval(flood);
      await killed;

      await site.serve();
      await expect.poll(() => site.view()).toMatchObject({ stop: { cause: "RESTART", status: "confirmed" } });
      expect([site.speeds.at(-1), await site.as("op1").leases.list()]).toEqual([0, []]);
      await site.lease();
    }
    const records = await site.verifiedExport();
    const allowed = new Set(
      records.filter(({ decision }) => decision === "allow").map(({ params }) => params?.linear?.x),
    );
    expect(site.speeds.filter((x) => x !== 0 && !allowed.has(x))).toEqual([]);
  });

  it("after an e-stop leaves it latched, and so does a latch file that is damaged or gone", async () => {
    const site = await serveSite();
    const latches = join(site.dir, "data/sint.db.site.latches");
    for (const harm of [() => site.sint.json("estop"), () => writeFileSync(latches, "sint"), () => rmSync(latches)]) {
      await harm();
      await site.server.stop("SIGKILL");
      await site.serve();
      expect(verdict(await site.drive(0.1))).toBe("ESTOP");
      await site.sint.json("estop reset --key keys/site/op1.key");
      expect(verdict(await site.drive(0.1))).toBe("escalate");
    }
  });
});

it.each(["SIGTERM", "SIGINT", "SIGHUP"])("%s stops a moving rover before the gateway ends", async (signal) => {
  const site = await serveSite();
  await drive(site);
  expect([await site.server.stop(signal), site.speeds.at(-1), site.rover.body.speedMps < 0.03]).toEqual([0, 0, true]);
});

it("a second gateway on the same store refuses to start, and leaves the first in charge", async () => {
  const site = await serveSite();
  const { code, stderr } = await site.sint("serve");
  expect([code, stderr]).toEqual([2, expect.stringContaining("another gateway has it open")]);
  await drive(site);
  await site.sint.json("estop");
  await untilAtRest(site);
});

it("sint estop works through a flood, and though the configuration has been broken since the start", async () => {
  const site = await serveSite({ config: { rover: PATIENT } });
  await drive(site);
  const flooder = await site.issue({ subject: "other" });
  const sockets = await Promise.all(Array.from({ length: 4 }, async () => rawAgent(await site.endpoint(flooder))));
  let answered = 0;
  const flood = Array.from({ length: 32 }, async () => {
    for (let n = 0; n < 2000 && site.rover.body.command.x !== 0; n++) {
      for (let i = 0; i < 5; i++) sockets[n % 4].publish(twist(9));
      await site
        .as("other")
        .intercept({ tokenId: flooder.id, resource: "http://cart/note", action: "post", params: n });
      answered++;
    }
  });
  await expect.poll(() => answered).toBeGreaterThan(200);
  appendFileSync(join(site.dir, "sint.yaml"), "\n\t: [");
  await site.sint.json("estop rover");
  await Promise.all(flood);
  await untilAtRest(site);
  expect((await site.view()).stop.cause).toBe("ESTOP");
});

// A small file system, in a namespace of the test's own, needs Linux with user namespaces. Under CI their lack is a failure.
const canMount = spawnSync("unshare", ["-Urm", "true"]).status === 0;

describe.skipIf(!canMount && !process.env.CI)("a full disk (needs `unshare -Urm` to work)", () => {
  async function siteOnSmallDisk() {
    const dir = scratchFolder();
    const holder = await launch([
      "unshare",
      "-Urm",
      "sh",
      "-c",
      'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && exec sleep 300',
      dir,
    ]);
    const outerDir = `/proc/${holder.pid}/root${dir}`;
    const site = await serveSite({
      dir,
      outerDir,
      prefix: ["nsenter", "--target", String(holder.pid), "--user", "--mount", "--preserve-credentials"],
    });
    site.fill = async () => {
      expect(() => writeFileSync(join(outerDir, "ballast"), Buffer.alloc(8 << 20))).toThrow("ENOSPC");
      expect(statfsSync(outerDir).bavail).toBe(0);
      // The database may have room left inside its own files.
      await expect.poll(async () => verdict(await site.note("x".repeat(60_000)))).toBe("LEDGER_UNAVAILABLE");
    };
    site.free = () => rmSync(join(outerDir, "ballast"));
    return site;
  }

  it("stops what moves, and the chain goes on unbroken once there is room", async () => {
    const site = await siteOnSmallDisk();
    const agent = await drive(site);
    await site.fill();
    await untilAtRest(site);
    expect([(await fetch(`${site.url}/v1/ready`)).status, verdict(await site.drive(0))]).toEqual([503, "allow"]);
    site.free();
    await expect.poll(() => site.rover.body.speedMps).toBe(0.1);
    agent.fallSilent();
    await site.sint.json(`ledger checkpoint --key ${site.dir}/keys/site/op1.key --out ${site.dir}/c`);
    await site.sint.json(`ledger export --key ${site.dir}/keys/site/op1.key --out ${site.dir}/l`);
    await site.sint.json(
      `ledger verify ${site.dir}/l --checkpoint ${site.dir}/c --public-key ${site.dir}/keys/gateway.pub`,
    );
    expect((await site.records({ type: "stop" })).map(({ cause }) => cause)).toContain("LEDGER_UNAVAILABLE");
  });

  it("does not keep an e-stop from the rover, nor its latch from surviving kill -9 and a restart", async () => {
    const site = await siteOnSmallDisk();
    await site.fill();
    const [{ latch, durable }] = await site.sint.json("estop rover");
    await expect.poll(() => site.speeds[0]).toBe(0);
    await site.server.stop("SIGKILL");
    await site.serve();
    expect([durable, await site.as("op1").estop.list()]).toEqual([true, [latch]]);
    site.free();
    await expect.poll(async () => verdict(await site.drive(0.1))).toBe("ESTOP");
  });
});
