import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@sint/gateway-server";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { ROOT, scratchFolder } from "./shell.fixture.js";
import { Scope } from "./site.fixture.js";

const examplesIn = (page) =>
  [...readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/```yaml\n([^`]+)```/g)].map(([, text]) => parse(text));
const [[CONFIG, NATIVE], [OTHERS]] = [examplesIn("ros2.md"), examplesIn("ros2-commands.md")];

it.each([
  [{}, { "send_goal /navigate_to_pose": 2, "call /lamp": 1, "publish /arm_controller/joint_trajectory": 2 }],
  [NATIVE, { "publish /cmd_vel": 2, "subscribe /scan": 0 }],
  [OTHERS, { "publish /belt": 2, "send_goal /spin": 2, "publish /cmd_vel": undefined }],
])("takes the docs' robot, with its tiers (%#)", async (changes, ranks) => {
  const path = join(scratchFolder(), "sint.yaml");
  const assets = { rover: { ...CONFIG.scopes.site.assets.rover, ...changes } };
  writeFileSync(path, stringify({ scopes: { site: { ...new Scope().roles, assets } } }));
  const [{ policy }] = (await loadConfig(path)).success.scopes;
  const rankOf = ([action, name]) => policy.targets.find(`ros2://rover${name}`, action).success?.rank;
  expect(Object.keys(ranks).map((use) => rankOf(use.split(" ")))).toEqual(Object.values(ranks));
});
