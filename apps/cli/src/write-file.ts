import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { Halt } from "./report.js";

/** The file is replaced only once all of the new content is on disk. */
export async function writeWhole(
  path: string,
  content: string | AsyncIterable<Uint8Array>,
  mode = 0o644,
): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(draft, "wx", mode);
    await writeFile(file, content)
      .then(() => file.datasync())
      .finally(() => file.close());
    await rename(draft, path);
  } catch (thrown) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Halt("UNAVAILABLE", `${path} was not written: ${Object(thrown).message}`);
  }
}
