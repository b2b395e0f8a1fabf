// Builds the installable package: its JavaScript, its types and the configuration's JSON Schema.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { bundle, root } from "./bundle.js";

const types = join(root, "dist/types");

/** @param {string[]} args */
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });

/** Where the declarations of each workspace import lie. */
function workspaceEntries() {
  /** @type {Map<string, string>} */
  const entries = new Map();
  for (const folder of readdirSync(join(root, "packages"))) {
    const { name, exports } = JSON.parse(readFileSync(join(root, "packages", folder, "package.json"), "utf8"));
    for (const [subpath, source] of Object.entries(exports)) {
      entries.set(name + subpath.slice(1), join(types, "packages", folder, source.replace(/\.ts$/, ".js")));
    }
  }
  return entries;
}

/** The installed package has no workspace, so its declarations import each other by path. */
function linkDeclarations() {
  const entries = workspaceEntries();
  for (const name of readdirSync(types, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".d.ts"),
  )) {
    const file = join(types, name);
    const linked = readFileSync(file, "utf8").replace(/"(@sint\/[\w/-]+)"/g, (_quoted, specifier) => {
      const entry = entries.get(specifier);
      if (!entry) throw new Error(`${name} imports ${specifier}, which the package does not ship`);
      return `"./${relative(dirname(file), entry).replaceAll("\\", "/")}"`;
    });
    writeFileSync(file, linked);
  }
}

function writeSchema() {
  const folder = mkdtempSync(join(tmpdir(), "sint-build-"));
  node("dist/sint.js", "init", "--config", join(folder, "sint.yaml"));
  copyFileSync(join(folder, "sint.schema.json"), join(root, "dist/sint.schema.json"));
  rmSync(folder, { recursive: true });
}

rmSync(join(root, "dist"), { recursive: true, force: true });
await bundle();
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.build.json"], {
  cwd: root,
  stdio: "inherit",
});
linkDeclarations();
writeSchema();
