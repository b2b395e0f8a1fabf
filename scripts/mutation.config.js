// The kernel's own tests, with the check in SINT_MUTANT switched off as its file is loaded. No file is changed.
import { defineConfig } from "vitest/config";

/** @type {Partial<import("./kernel-checks.js").Check>} */
const { file, start, end, off } = JSON.parse(process.env.SINT_MUTANT ?? "{}");

export default defineConfig({
  plugins: [
    {
      name: "mutant",
      enforce: "pre",
      transform: (code, id) => (file && id.endsWith(file) ? code.slice(0, start) + off + code.slice(end) : undefined),
    },
  ],
  test: {
    include: ["packages/{policy-gateway,capability-tokens}/src/**/*.test.ts"],
    isolate: false,
    fileParallelism: false,
    bail: 1,
    testTimeout: 60_000,
  },
});
