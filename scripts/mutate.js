// Switches off each of the kernel's checks in turn, and fails unless a test does. An argument such as estop.ts or estop.ts:142 picks some.
import { spawnSync } from "node:child_process";
import { root } from "./bundle.js";
import { kernelChecks } from "./kernel-checks.js";

/** The name of a test that fails. @param {object} mutant */
function failingTest(mutant) {
  const args = ["node_modules/vitest/vitest.mjs", "run", "--config", "scripts/mutation.config.js", "--reporter=dot"];
  const env = { ...process.env, NO_COLOR: "1", SINT_MUTANT: JSON.stringify(mutant) };
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const name = /FAIL +\S+ > (.*)/.exec(stderr)?.[1];
  if (status !== 0 && !name) throw new Error(`The tests did not run:\n${stderr}`);
  return name;
}

const wanted = process.argv.slice(2).filter((arg) => arg !== "--");
const checks = kernelChecks().filter(
  ({ file, line }) => wanted.length === 0 || wanted.some((each) => `${file}:${line}:`.includes(`${each}:`)),
);
if (checks.length === 0) throw new Error(`There is no check in ${wanted.join(" or ")}`);
const broken = failingTest({});
if (broken) throw new Error(`A test fails with every check on: ${broken}`);

let missed = 0;
for (const check of checks) {
  const test = failingTest(check);
  if (!test) missed++;
  console.log(
    `${test ? "caught" : "MISSED"} ${check.file}:${check.line} ${check.source.slice(0, 80)}${test ? `\n       by: ${test}` : ""}`,
  );
}
console.log(`${checks.length - missed} passed, ${missed} failed`);
process.exitCode = missed > 0 ? 1 : 0;
