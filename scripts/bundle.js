import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleDashboard } from "./bundle-dashboard.js";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {{ dependencies: Record<string, string> }} */
const { dependencies } = JSON.parse(readFileSync(`${root}/package.json`, "utf8"));

/**
 * Only the workspace's own code is bundled. Libraries stay dependencies, under their own licences.
 * @type {import("esbuild").BuildOptions}
 */
export const settings = {
  absWorkingDir: root,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  logLevel: "warning",
};

/** Builds the JavaScript of the package, and its dashboard, into dist/. */
export async function bundle() {
  mkdirSync(`${root}/dist`, { recursive: true });
  for (const name of readdirSync(`${root}/dist`)) if (name.endsWith(".js")) rmSync(`${root}/dist/${name}`);
  await build({
    ...settings,
    outdir: "dist",
    entryPoints: {
      sint: "apps/cli/src/main.ts",
      index: "apps/cli/src/package/index.ts",
      client: "apps/cli/src/package/client.ts",
      kernel: "apps/cli/src/package/kernel.ts",
      "sqlite-worker": "packages/persistence/src/sqlite-worker.ts",
      "ros2-node": "packages/bridge-ros2/src/node/main.ts",
      "opcua-door": "packages/bridge-opcua/src/door/main.ts",
      "opcua-keeper": "packages/bridge-opcua/src/keeper/main.ts",
    },
  });
  // A worker needs JavaScript, so tests that import the store's source find it here.
  await build({
    ...settings,
    outdir: "packages/persistence/dist",
    entryPoints: ["packages/persistence/src/sqlite-worker.ts"],
  });
  await bundleDashboard(root);
}
