import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.SINT_VECTORS;

/** Public test data lives outside the project. Without it, the suites that use it report themselves skipped. */
export const noVectors = !folder;
export const readVector = (path, encoding = "utf8") => readFileSync(join(folder, path), encoding);
export const listVectors = (path) => (folder ? readdirSync(join(folder, path)) : []);
