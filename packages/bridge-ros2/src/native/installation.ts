import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Unlike `import`, this also looks in NODE_PATH, where a machine's ROS packages may be. */
export const requirePeer = createRequire(import.meta.url);

/** Where rclnodejs is installed. */
export function findRclnodejs(): string | undefined {
  try {
    return dirname(dirname(requirePeer.resolve("rclnodejs")));
  } catch {
    return undefined;
  }
}

/** Asked for a type that it lacks, rclnodejs would stop everything to search for it. */
export function hasType(folder: string, type: string): boolean {
  const [name] = type.split("/") as [string];
  return (
    /^\w+\/\w+\/\w+$/.test(type) && existsSync(join(folder, "generated", name, `${type.replaceAll("/", "__")}.js`))
  );
}

/** Looks without importing rclnodejs, which would start to build itself. */
export function whyNoRos(types: readonly string[], keystores: readonly (string | undefined)[]): string | undefined {
  if (!process.env.AMENT_PREFIX_PATH) return "ROS is not sourced; run source /opt/ros/DISTRO/setup.bash first";
  const folder = findRclnodejs();
  if (!folder) return "rclnodejs is not installed; with ROS sourced, run npm install rclnodejs beside SINT";
  if (!existsSync(join(folder, "generated", "generator.json")))
    return "rclnodejs is not built; with ROS sourced, run npm rebuild rclnodejs";
  const lacking = types.find((type) => !hasType(folder, type));
  if (lacking) return `rclnodejs does not know ${lacking}; source its package, and run npx generate-ros-messages`;
  const empty = keystores.find((keystore) => keystore && !existsSync(join(keystore, "enclaves", "sint", "key.pem")));
  return empty && `the keystore ${empty} has no enclave /sint; make it with ros2 security generate_artifacts`;
}
