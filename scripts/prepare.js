// Installs the workspace with the pinned pnpm, and builds it. It runs before any dependency exists, so it uses Node alone.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));

// When npm installs this package, it passes its own settings down. Some would send pnpm elsewhere, or leave out the build tools.
const inherited = /^(npm_config_(global|prefix|local_prefix|location|omit|production|dry_run|json)|node_env)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));

/** @param {string} command */
function run(command) {
  // Standard output stays clear, since `npm pack` prints the package's name there.
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const calledByInstall = env.npm_lifecycle_event === "prepare" && env.npm_config_user_agent?.startsWith("pnpm/");
if (!calledByInstall) {
  const flags = "--frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false --config.updateNotifier=false";
  run(`npx --yes ${packageManager} install ${flags}`);
}
run(`"${process.execPath}" scripts/build.js`);
