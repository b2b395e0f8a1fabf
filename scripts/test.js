// Runs the tests. Where ROS is sourced, those of ROS run apart, in a network that DDS's multicast cannot leave.
import { spawnSync } from "node:child_process";
import { root } from "./bundle.js";
import { inPrivateNetwork } from "./private-network.js";

const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run"];
const given = process.argv.slice(2);
const isFiltered = given.some((arg) => !arg.startsWith("-"));
const ROS_TESTS = "conformance/ros2";

const runs = !process.env.AMENT_PREFIX_PATH
  ? [[...vitest, ...given]]
  : isFiltered
    ? [given.some((arg) => arg.startsWith(ROS_TESTS)) ? inPrivateNetwork([...vitest, ...given]) : [...vitest, ...given]]
    : [[...vitest, ...given, "--exclude", `${ROS_TESTS}*`], inPrivateNetwork([...vitest, ...given, ROS_TESTS])];

for (const [command = "", ...args] of runs) {
  if (spawnSync(command, args, { cwd: root, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
