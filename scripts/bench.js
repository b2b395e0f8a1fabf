// Builds the package and the benchmarks as they stand, and runs them with this command's arguments.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { bundle, root, settings } from "./bundle.js";
import { providePrograms } from "./programs.js";

providePrograms();
await bundle();
await build({
  ...settings,
  external: [...(settings.external ?? []), "@cedar-policy/cedar-wasm", "playwright-core"],
  outdir: "bench/dist",
  entryPoints: {
    ...Object.fromEntries(
      [
        "main",
        "floor-worker",
        "bare-hono",
        "load-generator",
        "durable-relay",
        "opcua-plc",
        "opcua-forwarder",
        "ros2-peer",
      ].map((name) => [name, `bench/src/${name}.ts`]),
    ),
    "sqlite-worker": "packages/persistence/src/sqlite-worker.ts",
  },
});
const { status } = spawnSync(process.execPath, ["bench/dist/main.js", ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
