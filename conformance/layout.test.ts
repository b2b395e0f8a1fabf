import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "./shell.fixture.js";

/** A package may import only from those of a lower layer. */
const LAYERS = {
  core: 0,
  "mavlink-wire": 0,
  simulators: 1,
  "capability-tokens": 1,
  persistence: 1,
  client: 1,
  "evidence-ledger": 2,
  "policy-gateway": 3,
  bridging: 4,
  "bridge-mavlink": 5,
  "bridge-mqtt": 5,
  "bridge-opcua": 5,
  "bridge-ros2": 5,
  dashboard: 6,
  "gateway-server": 6,
  cli: 7,
};
const KERNEL_LIBRARIES = ["effect", "zod", "robust-predicates", "geographiclib-geodesic"];

const manifestOf = (dir) => JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
const packages = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(ROOT, group)).map((folder) => {
    const dir = join(ROOT, group, folder);
    const sources = readdirSync(join(dir, "src"), { recursive: true }).filter((name) =>
      /(?<!\.test|\.fixture)\.tsx?$/.test(name),
    );
    const imports = sources.flatMap((name) => {
      const file = join(dir, "src", name);
      return [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => ({
        file,
        specifier,
      }));
    });
    return { ...manifestOf(dir), folder, dir, imports };
  }),
);
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

it("has imports that point one way, and go through each package's public face", () => {
  expect(packages.map(({ folder }) => folder).sort()).toEqual(Object.keys(LAYERS).sort());
  const wrong = packages.flatMap(({ folder, dir, imports }) =>
    imports.filter(({ file, specifier }) => {
      if (specifier.startsWith("."))
        return !resolve(dirname(file), specifier).startsWith(dir) || specifier.includes(".fixture");
      const other = packages.find(({ name }) => name === packageOf(specifier));
      return other && (LAYERS[other.folder] >= LAYERS[folder] || specifier.endsWith("/testing"));
    }),
  );
  expect(wrong).toEqual([]);
});

it("has a kernel that imports no protocol and no I/O", () => {
  const foreign = packages
    .filter(({ folder }) => folder === "core" || folder === "policy-gateway")
    .flatMap(({ imports }) => imports.map(({ specifier }) => packageOf(specifier)))
    .filter((name) => !/^(\.|@sint\/|node:(crypto|util|zlib)$)/.test(name));
  expect(new Set(foreign)).toEqual(new Set(KERNEL_LIBRARIES));
});

it("declares in the root package exactly the libraries that the shipped code imports", () => {
  // The dashboard's libraries are bundled into it.
  const used = packages
    .filter(({ folder }) => folder !== "dashboard")
    .flatMap(({ imports, dependencies }) =>
      imports
        .map(({ specifier }) => packageOf(specifier))
        .filter((name) => !/^(\.|@sint\/|node:)/.test(name))
        .map((name) => [name, dependencies[name]]),
    );
  const { "@types/node": _types, ...declared } = manifestOf(ROOT).dependencies;
  expect(new Set(used.map(String))).toEqual(new Set(Object.entries(declared).map(String)));
});

it("ships a client that loads nothing but itself", () => {
  const loaded = ["client.js"];
  for (const file of loaded) {
    const text = readFileSync(join(ROOT, "dist", file), "utf8");
    for (const [, specifier] of text.matchAll(/^(?:import|\} from|import .* from) "([^"]+)";$/gm)) {
      expect(specifier.startsWith("./") && existsSync(join(ROOT, "dist", specifier)), specifier).toBe(true);
      loaded.push(specifier);
    }
  }
  expect(loaded.length).toBeGreaterThan(1);
});
