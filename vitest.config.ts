import { defineConfig } from "vitest/config";

const PACKAGE_TEST = "conformance/package.test.ts";

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "package" ? [PACKAGE_TEST] : ["{packages,apps}/*/src/**/*.test.ts", "conformance/*.test.ts"],
    exclude: mode === "package" ? [] : [PACKAGE_TEST],
    globalSetup: ["scripts/test-setup.js", ...(mode === "package" ? [] : ["scripts/test-scratch.js"])],
    // Machines are driven in real time, and a neighbour that takes the processor would set off their watchdogs.
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 10 } },
  },
}));
