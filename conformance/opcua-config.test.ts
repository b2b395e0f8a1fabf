import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@sint/gateway-server";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { ROOT, scratchFolder } from "./shell.fixture.js";
import { Scope } from "./site.fixture.js";

const [CONFIG, TOKEN, GOAL] = [
  ...readFileSync(join(ROOT, "docs/opcua.md"), "utf8").matchAll(/```yaml\n([^`]+)```/g),
].map(([, text]) => parse(text));
const { mixer } = CONFIG.scopes.site.assets;
const double = (node, more) => ({ node, type: "Double", ...more });
const withWrites = (writes, more) => ({ writes: { ...mixer.writes, ...writes }, ...more });
const BELT = { belt: double("s=Belt", { quantity: "speed", unit: "m/s" }) };

function load(changes) {
  const path = join(scratchFolder(), "sint.yaml");
  writeFileSync(
    path,
    stringify({ scopes: { site: { ...new Scope().roles, assets: { mixer: { ...mixer, ...changes } } } } }),
  );
  return loadConfig(path);
}

it("takes the docs' PLC, whose token names its resources, and whose link is encrypted", async () => {
  const moving = {
    radiusM: 1,
    brakingMps2: 1,
    failsafe: { kind: "heartbeatNode", node: "s=Sint.Alive", timeoutMs: 600 },
  };
  const [{ policy, bridged }] = (
    await load(withWrites(GOAL, { ...moving, safe: [{ write: "speed", value: 0, stops: ["goal"] }] }))
  ).success.scopes;
  const ranks = TOKEN.grants.map(
    ({ resource, actions }) => policy.targets.find(resource.replace("*", "i=1"), actions[0]).success.rank,
  );
  expect([ranks, bridged.mixer.link.plc.access.security]).toEqual([[0, 2, 2], "Basic256Sha256"]);
});

it.each([
  [withWrites({ b: double("ns=2;s=B") }), "writes.b.node: has a namespace index"],
  [withWrites({ b: double("B") }), "writes.b.node: expected a node such as"],
  [withWrites({ b: double("s=B ") }), "writes.b.node: has an invisible character"],
  [withWrites({ b: { node: "s=B" } }), "writes.b.type: is missing"],
  [withWrites({ b: double("nsu=urn:plant;s=Mixer.Speed") }), "writes.b: has the name or a node of the write speed"],
  [withWrites({ b: double("s=B", { tier: "T0_OBSERVE" }) }), "writes.b.tier"],
  [withWrites({ b: double("s=B", { quantity: "speed", unit: "rpm" }) }), "writes.b.unit: expected one of m/s"],
  [
    withWrites({ b: double("s=B", { quantity: "speed", unit: "m/s", array: true }) }),
    "writes.b.quantity: needs a single number",
  ],
  [withWrites({ b: double("s=B", { stop: "always" }) }), "writes.b.stop: always is for a call"],
  [withWrites({ b: double("s=Lid.Open") }), "reports.interlock: is what the write b sets"],
  [withWrites(BELT), "safe: needs a step that ends belt"],
  [withWrites(BELT, { safe: [{ write: "belt", value: 1 }] }), "safe[0].value: is itself a motion"],
  [{ namespace: undefined }, "writes.speed.node: needs nsu=URI"],
  [{ safe: [{ write: "sped", value: 0 }] }, "safe[0].write: is not among the writes"],
  [{ safe: [{ write: "speed", value: "0" }] }, "safe[0].value: value must be a single finite Double"],
  [{ safe: [{ call: "dose" }] }, "litres is missing"],
  [{ safe: [1, 0].map((value) => ({ write: "speed", value })) }, "safe[1]: both of its values cannot be read back"],
  [{ failsafe: { kind: "heartbeatNode", node: "s=Mixer.Speed", timeoutMs: 600 } }, "only SINT may feed it"],
  [{ failsafe: { kind: "lockTopic", topic: "lock", timeoutMs: 600 } }, "a lockTopic needs a bridge that feeds it"],
  [{ username: "sint" }, "password: is missing"],
  [{ device: "192.168.0.10:4840" }, "expected the PLC's address"],
])("refuses the PLC's entry with the fault %#", async (changes, message) => {
  expect((await load(changes)).failure.message).toContain(message);
});
