// Finds the kernel's checks in its source, so that a new one is found without being listed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAst } from "vite";
import { root } from "./bundle.js";

const FOLDERS = ["packages/policy-gateway/src", "packages/capability-tokens/src"];
/** How a refusal or a stop begins. */
const ACTS =
  /^(return |void |await )*((denial|excess|mismatch|wrongReference|outside|refuse|cannotSlow)\(|fail\(\s*"(REFUSED|FORBIDDEN)"|\{\s*(stop|policyViolated):|[\w.]*\.(halt|haltAgain|haltAllMoving|stopMotion|raiseForInput|#latch|#halt)\()/;

/**
 * A condition, and the value at which it never refuses.
 * @typedef {{ file: string, line: number, start: number, end: number, source: string, off: string }} Check
 * @typedef {{ type: string, start: number, end: number, operator?: string, body?: Node[], test?: Node, consequent?: Node, alternate?: Node, left?: Node, right?: Node }} Node
 */

/** @param {string} file @returns {Check[]} */
function checksIn(file) {
  const text = readFileSync(join(root, file), "utf8");
  /** @type {Check[]} */
  const checks = [];
  /** @param {Node | undefined} node @returns {boolean} */
  const acts = (node) =>
    node?.type === "BlockStatement"
      ? (node.body ?? []).some(acts)
      : !!node && ACTS.test(text.slice(node.start, node.end));
  /** @param {Node | undefined} condition @param {boolean} off */
  function add(condition, off) {
    const { start = 0, end = 0 } = condition ?? {};
    const source = text.slice(start, end).replace(/\s+/g, " ");
    checks.push({ file, line: text.slice(0, start).split("\n").length, start, end, source, off: String(off) });
  }
  JSON.stringify(parseAst(text, { lang: "ts" }), (_key, /** @type {Node} */ node) => {
    if (node?.operator === "&&" && acts(node.right)) add(node.left, false);
    else if (node?.test && acts(node.consequent)) add(node.test, false);
    else if (node?.type === "ConditionalExpression" && acts(node.alternate)) add(node.test, true);
    return node;
  });
  return checks;
}

export function kernelChecks() {
  return FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.test|\.fixture)\.ts$/.test(name))
      .sort()
      .flatMap((name) => checksIn(`${folder}/${name}`)),
  );
}
