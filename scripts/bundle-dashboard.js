import { join } from "node:path";
import { build } from "vite";

/**
 * Builds the dashboard into dist/dashboard. A browser cannot load dependencies, so its libraries are bundled, and
 * their licences are written beside it.
 * @param {string} root
 */
export async function bundleDashboard(root) {
  const source = join(root, "apps/dashboard");
  const nodeOnly = ["node:crypto", "node:util", "@sint/gate-capability-tokens"];
  await build({
    configFile: false,
    root: source,
    base: "./",
    logLevel: "warn",
    // Also when the tests build it, under their own NODE_ENV.
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { runtime: "automatic", development: false } },
    resolve: { alias: Object.fromEntries(nodeOnly.map((name) => [name, join(source, "src/ledger/primitives.ts")])) },
    build: {
      outDir: join(root, "dist/dashboard"),
      emptyOutDir: true,
      assetsDir: "static",
      assetsInlineLimit: 0,
      modulePreload: false,
      license: { fileName: "static/licenses.txt" },
      rolldownOptions: {
        input: { index: join(source, "index.html"), verifier: join(source, "src/ledger/verifier.ts") },
        output: { entryFileNames: "static/[name].js" },
        // The verifier takes a few functions from core, and must not bring its schemas along.
        treeshake: { moduleSideEffects: (id) => !/packages.core|node_modules.(zod|effect|geographiclib)/.test(id) },
      },
    },
  });
}
