import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Halt } from "./report.js";

/** How each kind of file that the command writes begins, and who may read it. */
const KINDS = {
  token: { start: /^\{\s*"version":\s*1,\s*"id"/, mode: 0o644 },
  checkpoint: { start: /^sint\//, mode: 0o644 },
  export: { start: /^\{"seq":/, mode: 0o600 },
  proof: { start: /^\{"version":1,"(seq|from)"/, mode: 0o644 },
  "demo file": { start: /^\{/, mode: 0o600 },
};
type FileKind = keyof typeof KINDS;

/** A file replaces only an earlier one of its kind, so that a slip in `--out` cannot cost a key, a store or a draft. */
async function checkReplaceable(path: string, kind: FileKind): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found || (found.isFile() && found.size === 0)) return;
  if (found.isFile()) {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(64)).finally(() => file.close());
    if (KINDS[kind].start.test(buffer.toString())) return;
  }
  throw new Halt(
    "INVALID",
    `${path} exists and is not an earlier ${kind}, so it was left as it is; choose another name`,
  );
}

/** The file is replaced only once all of the new content is on disk, and `confirm` has not thrown. */
export async function writeWhole(
  path: string,
  kind: FileKind,
  content: string | AsyncIterable<Uint8Array>,
  confirm?: () => unknown,
): Promise<void> {
  await checkReplaceable(path, kind);
  const draft = `${path}.${randomUUID().slice(0, 8)}.part`;
  const unwritten = (thrown: Error) =>
    Promise.reject(new Halt("UNAVAILABLE", `${path} was not written: ${thrown.message}`));
  try {
    await writeSynced(draft, KINDS[kind].mode, content).catch(unwritten);
    await confirm?.();
    await rename(draft, path).catch(unwritten);
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
  }
}

async function writeSynced(path: string, mode: number, content: string | AsyncIterable<Uint8Array>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, "wx", mode);
  try {
    await writeFile(file, content);
    await file.datasync();
  } finally {
    await file.close();
  }
}
