// The outside programs that tests and benchmarks run against, and how to get each.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root } from "./bundle.js";

const PROGRAMS = {
  mosquitto: {
    commands: ["mosquitto", "mosquitto_pub", "mosquitto_sub", "mosquitto_passwd"],
    conda: ["mosquitto"],
    debian: ["mosquitto", "mosquitto-clients"],
  },
  socat: { commands: ["socat"], conda: ["socat"], debian: ["socat"] },
  chromium: { commands: ["chromium"], conda: [], debian: ["chromium"] },
  asyncua: { commands: ["uaserver"], conda: ["asyncua"], debian: [] },
};

/** @param {string} command */
function isOnPath(command) {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, command)));
}

/** @param {string} command @param {string[]} args */
function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { env, stdio: ["ignore", 2, 2] }).status === 0;
}

/**
 * Puts each program on this process's PATH, installing it where that needs no question. conda-forge's build comes first,
 * since it stays in the checkout, and Debian's starts a service. Returns the names of those that are still missing.
 */
export function providePrograms() {
  const missing = Object.entries(PROGRAMS).filter(([name, { commands, conda, debian }]) => {
    const prefix = join(root, ".tools", name);
    const folders = [join(prefix, "bin"), join(prefix, "sbin"), "/usr/sbin", "/usr/local/sbin"];
    process.env.PATH = [process.env.PATH, ...folders].join(delimiter);
    const isThere = () => commands.every(isOnPath);
    const fromConda = [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      prefix,
      "--override-channels",
      "--channel",
      "conda-forge",
    ];
    if (!isThere() && conda.length > 0 && isOnPath("micromamba")) run("micromamba", ...fromConda, ...conda);
    if (
      !isThere() &&
      debian.length > 0 &&
      process.getuid?.() === 0 &&
      isOnPath("apt-get") &&
      run("apt-get", "update", "-qq")
    ) {
      run("apt-get", "install", "-y", "-qq", ...debian);
    }
    if (isThere()) return false;
    const command = debian.length > 0 ? `sudo apt-get install ${debian.join(" ")}` : `pipx install ${name}`;
    const advice = `${name} is missing. Install it with: ${command}`;
    if (process.env.CI) throw new Error(advice);
    console.warn(`The suites that say "needs ${name}" are skipped, as ${advice}`);
    return true;
  });
  return missing.map(([name]) => name);
}
