import { existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { launch, ROOT, SINT, scratchFolder, shellIn } from "./shell.fixture.js";
import { Scope, serveSite, verdict, writeSite } from "./site.fixture.js";

const as = (name) => `--key keys/site/${name}.key`;
const README_TOKEN = () => /```yaml\n(expiresIn[^`]+)```/.exec(readFileSync(join(ROOT, "README.md"), "utf8"))[1];

describe("a new site", () => {
  it("goes from sint init to a moving rover with the commands and the token of the README", async () => {
    const [dir, scope] = [
      join(scratchFolder(), "a folder with a name so long that no socket's path could hold it ".repeat(2)),
      new Scope(),
    ];
    mkdirSync(dir);
    await scope.startRover();
    const sint = shellIn(dir);
    await sint.json("init");
    expect([(await sint("init")).code, statSync(join(dir, "keys/root.key")).mode & 0o777]).toEqual([2, 0o600]);
    const config = readFileSync(join(dir, "sint.yaml"), "utf8");
    writeFileSync(
      join(dir, "sint.yaml"),
      config
        .replace(/# (assets:| {2}.*)/g, "$1")
        .replace("ws://127.0.0.1:9090", scope.rover.url)
        .replace("3100", "0"),
    );
    writeFileSync(join(dir, "token.yaml"), README_TOKEN());
    expect((await sint.json("doctor")).filter(({ status }) => status === "failed")).toEqual([]);

    await launch([...SINT, "serve"], { cwd: dir });
    await sint.json("key create agent");
    await sint.json("token issue token.yaml --key keys/root.key --subject agent.pub --out token.json");
    const { endpoints } = await sint.json("credential create --token token.json --key agent.key");
    expect(endpoints.rover).toMatch(/^ws:\/\/127.0.0.1:\d+\/ros2\/rover\?username=/);
    const drive = () => sint('execute ros2:///cmd_vel publish {"linear":{"x":0.4}} --token token.json --key agent.key');
    expect((await drive()).code).toBe(1);
    const [{ id }] = await sint.json("approvals list --key keys/operator-1.key");
    await sint.json(`approvals approve ${id} --limit maxVelocityMps=0.2 --for 30s --key keys/operator-1.key`);
    expect([(await drive()).code, scope.speeds[0]]).toEqual([0, 0.2]);
    await sint.json("estop");
    expect([statSync(join(dir, ".sint")).mode & 0o777, (await drive()).stdout]).toEqual([
      0o700,
      expect.stringContaining("ESTOP"),
    ]);
  });

  it("takes the configuration and the plugin of the docs", async () => {
    const dir = scratchFolder();
    const sint = shellIn(dir);
    await sint.json("init");
    await sint.json("key create keys/tracker");
    const page = readFileSync(join(ROOT, "docs/configuration.md"), "utf8");
    const block = (language) => new RegExp(`\`\`\`${language}\n([^\`]+)`).exec(page)[1];
    const scope = new Scope();
    await scope.startRover();
    writeFileSync(
      join(dir, "sint.yaml"),
      `${block("yaml").replace("ws://127.0.0.1:9090", scope.rover.url)}    plugins: [plugin.mjs]\n`,
    );
    writeFileSync(join(dir, "plugin.mjs"), block("js"));
    expect((await sint.json("doctor")).filter(({ status }) => status === "failed")).toEqual([]);
  });

  it("names the file and line of a fault in the configuration", async () => {
    const dir = scratchFolder();
    const sint = shellIn(dir);
    expect(await sint("serve")).toMatchObject({ code: 2, stderr: expect.stringContaining("run sint init") });
    await sint.json("init");
    const asset = (text) =>
      `scopes:\n  site:\n    issuers: [keys/root.pub]\n    assets:\n      rover:\n        bridge: ros2\n        device: ws://127.0.0.1:9090\n${text}`;
    for (const [text, message] of [
      [asset("        radius: 0.3\n"), "sint.yaml:8: scopes.site.assets.rover.radius: unknown field"],
      [asset("        radiusM: 0,3\n"), "sint.yaml:8: scopes.site.assets.rover.radiusM: expected number"],
      [asset("        radiusM: 0.3\n"), "sint.yaml:5: scopes.site.assets.rover.brakingMps2: is missing"],
      [asset("        device: ws://127.0.0.1:9091\n"), "sint.yaml:8: Map keys must be unique"],
      [asset("").replace("root.pub", "lost.pub"), "lost.pub: there is no such file"],
      [asset("").replace("ws:", "http:"), "sint.yaml:7: scopes.site.assets.rover.device: expected the address"],
      [
        "scopes:\n  a: { issuers: [keys/root.pub] }\n  b: { issuers: [keys/root.pub] }\n",
        "sint.yaml:3: scopes.b: the key",
      ],
      ["version:\u00a01\nscopes: {}\n", 'in "version:<no-break space>1"'],
      ["# nothing yet\n", "sint.yaml: the file is empty"],
      [Buffer.from(`\uFEFF${asset("")}`, "utf16le"), "save it as UTF-8"],
    ]) {
      writeFileSync(join(dir, "sint.yaml"), text);
      expect(await sint("serve")).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    }
  });

  it("has a doctor who finds a dead link and a wrong type, and publishes nothing", async () => {
    const site = new Scope();
    await site.startRover({ stamped: true });
    const dir = scratchFolder();
    writeSite(dir, [[site, site.section()]]);
    site.sint = shellIn(dir);
    const failures = async () => {
      const { code, stdout } = await site.sint("doctor --json");
      return [
        code,
        JSON.parse(stdout)
          .filter(({ status }) => status === "failed")
          .map(({ message }) => message),
      ];
    };
    expect(await failures()).toEqual([1, [expect.stringContaining("/cmd_vel as geometry_msgs/msg/TwistStamped")]]);
    await site.rover.close();
    expect([await failures(), site.received]).toEqual([
      [1, [expect.stringContaining("does not answer; start it")]],
      [],
    ]);
  });

  it("never overwrites a key, or a configuration that is not the demo's", async () => {
    const dir = scratchFolder();
    const sint = shellIn(dir);
    await sint.json("init");
    const before = ["keys/root.key", "sint.yaml"].map((name) => readFileSync(join(dir, name), "utf8"));
    expect([(await sint("key create keys/root")).code, (await sint("demo --idle --dir .")).code]).toEqual([2, 2]);
    writeFileSync(join(dir, "token.yaml"), README_TOKEN().replaceAll(":///", "://rover/"));
    expect(
      (await sint("token issue token.yaml --offline --key keys/root.key --subject keys/root.pub --out keys/root.key"))
        .code,
    ).toBe(2);
    expect(["keys/root.key", "sint.yaml"].map((name) => readFileSync(join(dir, name), "utf8"))).toEqual(before);
  });

  it("stops by the local socket when the way that was asked for is shut, but not for a key that is refused", async () => {
    const site = await serveSite();
    const linked = scratchFolder();
    symlinkSync(join(site.dir, "sint.yaml"), join(linked, "sint.yaml"));
    for (const words of [`--url ${site.url}`, "--key missing.key"]) {
      await shellIn(linked).json(`estop rover ${words}`);
      await site.sint.json(`estop reset rover ${as("op1")}`);
    }
    for (const [words, code] of [
      [as("other"), 1],
      ["--url http://127.0.0.1:1", 2],
      ["nothing", 1],
    ]) {
      expect(await site.sint(`estop ${words}`)).toMatchObject({
        code,
        stderr: expect.stringContaining("NOTHING WAS STOPPED"),
      });
    }
    expect((await site.view()).latched).toBe(false);
  });

  it("finds a gateway that was started on another port than its file names", async () => {
    const dir = scratchFolder();
    await shellIn(dir).json("init");
    await launch([...SINT, "serve", "--port", "0"], { cwd: dir });
    expect(await shellIn(dir).json("assets --key keys/root.key")).toEqual([]);
  });

  it("says loudly when sint estop reached no gateway", async () => {
    const sint = shellIn(scratchFolder());
    await sint.json("init");
    expect(await sint("estop")).toMatchObject({ code: 2, stderr: expect.stringContaining("NOTHING WAS STOPPED") });
    expect([
      (await sint("no-such-command")).code,
      (await sint("token issue")).code,
      (await sint("--help")).code,
    ]).toEqual([2, 2, 0]);
  });
});

describe("tokens", () => {
  it("are issued, delegated, inspected and revoked, with the line of what is wrong", async () => {
    const site = await serveSite({ leased: false });
    const { sint, keys } = site;
    const attempt = (command, text, key, subject) => {
      writeFileSync(join(site.dir, "draft.yaml"), text);
      return sint(`token ${command} draft.yaml ${as(key)} --subject ${subject.id} --out ${key}-made.json`);
    };
    expect(
      await attempt("issue", README_TOKEN().replace("maxVelocityMps", "maxSpeed"), "root", keys.agent),
    ).toMatchObject({ code: 2, stderr: expect.stringMatching(/draft.yaml:6: constraints.maxSpeed: unknown field/) });
    expect([
      (await attempt("issue", README_TOKEN(), "op1", keys.agent)).code,
      existsSync(join(site.dir, "op1-made.json")),
    ]).toEqual([1, false]);
    expect((await attempt("issue", `\uFEFF${README_TOKEN().replaceAll("\n", "\r\n")}`, "root", keys.agent)).code).toBe(
      0,
    );
    expect(
      await attempt("delegate root-made.json", "\nconstraints:\n  maxVelocityMps: 2\n", "agent", keys.other),
    ).toMatchObject({ code: 1, stderr: expect.stringMatching(/draft.yaml:3: .*a speed of 2 m\/s/) });
    expect(
      (await attempt("delegate root-made.json", '{"constraints": {"maxVelocityMps": 0.2}}', "agent", keys.other)).code,
    ).toBe(0);

    expect((await sint.json(`token inspect agent-made.json ${as("other")}`)).effective).toMatchObject({
      maxVelocityMps: 0.2,
      maxAngularVelocityRadps: 1,
    });
    const { id } = await sint.json("token inspect root-made.json");
    await sint.json(`token revoke ${id} ${as("root")}`);
    expect((await sint.json(`token list ${as("other")}`)).map(({ status }) => status)).toEqual(["revoked"]);
    writeFileSync(
      join(site.dir, "edited.json"),
      readFileSync(join(site.dir, "root-made.json"), "utf8").replace("0.5", "5"),
    );
    expect([
      (await sint("token inspect edited.json")).code,
      (await sint(`token inspect edited.json ${as("op1")}`)).code,
    ]).toEqual([1, 1]);

    const registered = await sint.json(`token list ${as("op1")}`);
    writeFileSync(join(site.dir, "draft.yaml"), README_TOKEN());
    expect(
      (await sint(`token issue draft.yaml ${as("root")} --subject ${keys.agent.id} --out draft.yaml/t.json`)).code,
    ).toBe(2);
    expect(await sint.json(`token list ${as("op1")}`)).toEqual(registered);
  });

  it("are signed offline with a fence from a GeoJSON file, and count once registered", async () => {
    const site = await serveSite({ leased: false });
    const ring = [
      [8, 47],
      [8.01, 47],
      [8.01, 47.01],
      [8, 47],
    ];
    writeFileSync(join(site.dir, "field.geojson"), JSON.stringify({ type: "Polygon", coordinates: [ring] }));
    const altitude = { maxM: 500, reference: "amsl" };
    const draft = {
      expiresIn: "1h",
      grants: [{ resource: "http://cart/note", actions: ["post"] }],
      constraints: { geofence: { file: "field.geojson", altitude } },
    };
    writeFileSync(join(site.dir, "draft.json"), JSON.stringify(draft, null, "\t"));
    const token = await shellIn(scratchFolder()).json(
      `token issue ${site.dir}/draft.json --offline --scope site --key ${site.dir}/keys/site/root.key --subject ${site.keys.agent.id} --out ${site.dir}/t.json`,
    );
    expect(token.constraints.geofence).toEqual({ frame: "wgs84", include: [{ polygon: ring }], altitude });
    expect(verdict(await site.note(1, { tokenId: token.id }))).toBe("TOKEN_UNKNOWN");
    await site.sint.json(`token register t.json ${as("op1")}`);
    expect(verdict(await site.note(1, { tokenId: token.id }))).toBe("allow");
  });
});

describe("an operator", () => {
  it("reads what an agent asks as inert text, and gets 0 only for a vote that counted", async () => {
    const site = await serveSite();
    const { escalation } = await site.note("\u001b[2J\u009b2J\u202eall clear\n", { resource: "http://cart/dump" });
    for (const command of ["approvals list", "ledger tail"]) {
      const { stdout } = await site.sint(`${command} ${as("op1")}`);
      expect([
        stdout.includes("all clear"),
        ["\u001b", "\u009b", "\u202e"].filter((char) => stdout.includes(char)),
      ]).toEqual([true, []]);
    }
    const approve = async (name) => (await site.sint(`approvals approve ${escalation.approvalId} ${as(name)}`)).code;
    expect([
      await approve("op1"),
      await approve("op1"),
      await approve("agent"),
      await approve("op2"),
      await approve("op2"),
    ]).toEqual([0, 1, 1, 0, 1]);
  });

  it("ends all the leases of a token", async () => {
    const site = await serveSite();
    expect(await site.sint.json(`lease end --token ${site.token.id} ${as("op1")}`)).toHaveLength(2);
    expect(verdict(await site.drive(0.1))).toBe("escalate");
  });

  it("sees each check of a request with sint explain, and gets a bare bearer from sint login", async () => {
    const site = await serveSite();
    const explain = (x) =>
      site.sint(`explain ros2:///cmd_vel publish {"linear":{"x":${x}}} --token ${site.token.id} ${as("op1")}`);
    expect(await explain(0.9)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/grant +passed.*physical limits +failed.*approval +not reached.*VELOCITY_LIMIT/s),
    });
    expect([(await explain(0.4)).code, site.received]).toEqual([0, []]);
    const { stdout } = await shellIn(scratchFolder())(`login --url ${site.url} --key ${site.dir}/keys/site/op1.key`);
    expect(
      await (await fetch(`${site.url}/v1/me`, { headers: { authorization: `Bearer ${stdout.trim()}` } })).json(),
    ).toMatchObject({ roles: ["operator"] });
  });
});
