import { describe, expect, it } from "vitest";

// What every bridge must do, judged by what its machine received from an ordinary client.

const hears = (agent, code) => expect.poll(() => agent.refusals().join()).toContain(code);

export function describeBridge({ name, start, skip }) {
  describe.skipIf(skip)(name, () => {
    async function driving(terms) {
      const rig = await start();
      await rig.site.lease(terms);
      const agent = await rig.connect();
      agent.stream(0.1);
      await expect.poll(() => rig.speeds().at(-1)).toBe(0.1);
      return { ...rig, agent };
    }

    /** The safe command arrives for this cause, and no motion follows it. */
    async function expectStopped({ site, asset, speeds }, cause) {
      await expect.poll(async () => (await site.view(asset)).stop?.status).toMatch(/^(confirmed|unconfirmable)$/);
      const since = () => speeds().slice(speeds().indexOf(0.1));
      await expect.poll(since).toContain(0);
      expect(new Set(since().slice(since().indexOf(0)))).toEqual(new Set([0]));
      expect((await site.records({ type: "stop", asset })).map((record) => record.cause)).toContain(cause);
    }

    it("has no way around: a wrong login, an unapproved command and an unlisted one reach nothing", async () => {
      const { site, connect, intrude, speeds, strays } = await start();
      await expect(intrude()).rejects.toThrow();
      const agent = await connect();
      agent.trespass?.();
      if (agent.trespass) await hears(agent, "NO_RULE");
      agent.stream(0.1);
      await hears(agent, "APPROVAL_NEEDED");
      await expect.poll(async () => (await site.records({ decision: "escalate" })).length).toBeGreaterThan(5);
      expect([speeds(), await site.as("op1").approvals.list()]).toMatchObject([[], { length: 1 }]);
      await site.approve();
      await expect.poll(() => speeds()[0]).toBe(0.1);
      expect(strays()).toEqual([]);
    });

    it("never delivers what is over the token's limit, and stops the motion before it", async () => {
      const rig = await driving();
      rig.agent.stream(0.6);
      await hears(rig.agent, "VELOCITY_LIMIT");
      await expectStopped(rig, "VELOCITY_LIMIT");
      expect(Math.max(...rig.speeds())).toBe(0.1);
    });

    it("slows a command to its lease, and stops the machine when that ends", async () => {
      const rig = await driving({ limits: { maxVelocityMps: 0.25 } });
      rig.agent.stream(0.5);
      await expect.poll(() => rig.speeds().at(-1)).toBe(0.25);
      await rig.site.lease({ durationMs: 200, limits: { maxVelocityMps: 0.25 } });
      await expectStopped(rig, "LEASE_EXPIRED");
      expect(Math.max(...rig.speeds())).toBe(0.25);
    });

    it("stops the machine when the token is revoked", async () => {
      const rig = await driving();
      await rig.site.as("op1").tokens.revoke(rig.site.token.id);
      await hears(rig.agent, "TOKEN_REVOKED");
      await expectStopped(rig, "TOKEN_REVOKED");
    });

    it.each([
      ["falls silent", (agent) => agent.fallSilent(), "WATCHDOG"],
      ["leaves", (agent) => [agent.fallSilent(), agent.leave()], "DISCONNECTED"],
    ])("stops the machine when the agent %s", async (_name, end, cause) => {
      const rig = await driving();
      end(rig.agent);
      await expectStopped(rig, cause);
    });

    it("stops the machine on an e-stop, and moves it again only after a reset and a new lease", async () => {
      const rig = await driving();
      const { site, agent, speeds, asset } = rig;
      await site.sint.json(`estop ${asset}`);
      await hears(agent, "ESTOP");
      await site.reset();
      await hears(agent, "APPROVAL_NEEDED");
      await expectStopped(rig, "ESTOP");
      await site.approve();
      await expect.poll(() => speeds().at(-1)).toBe(0.1);
    });

    it("sends the safe command first when a lost link returns, and nothing from before", async () => {
      const { site, asset, agent, speeds, cut, mend } = await driving();
      await cut();
      await expect.poll(() => site.view(asset)).toMatchObject({ link: "down", stop: { status: "unconfirmed" } });
      agent.stream(0.2);
      const before = speeds().length;
      await mend();
      await expect.poll(() => speeds().at(-1)).toBe(0.2);
      expect(new Set(speeds().slice(before))).toEqual(new Set([0, 0.2]));
      expect(speeds()[before]).toBe(0);
    });

    it("has in the ledger all that the machine received, though the gateway is killed", async () => {
      const { site, agent, speeds, speedOf } = await driving();
      for (const speed of [0.11, 0.12, 0.13]) {
        agent.stream(speed);
        await expect.poll(() => speeds().at(-1), { interval: 1 }).toBe(speed);
      }
      await site.server.stop("SIGKILL");
      agent.fallSilent();
      await site.serve();
      await expect.poll(() => speeds().at(-1)).toBe(0);
      const records = await site.verifiedExport();
      const recorded = records
        .filter(({ decision, params }) => decision === "allow" && params)
        .map(({ params }) => speedOf(params));
      const count = (all, speed) => all.filter((each) => each === speed).length;
      expect(speeds().filter((speed) => speed !== 0 && count(speeds(), speed) > count(recorded, speed))).toEqual([]);
    });
  });
}
