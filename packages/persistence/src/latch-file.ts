import { hash } from "node:crypto";
import { constants } from "node:fs";
import { open, readFile, rm } from "node:fs/promises";
import { fail, messageOf, ok, type Result } from "@sint/core";

const HEADER = /^sint-latches 1 (\d+) ([0-9a-f]{64})\n/;

export async function readLatchFile(path: string): Promise<Result<string | undefined>> {
  let content: string;
  try {
    content = await readFile(path, "utf8");
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === "ENOENT" ? ok(undefined) : fail("UNAVAILABLE", messageOf(thrown));
  }
  const [header = "", length, digest] = HEADER.exec(content) ?? [];
  const text = content.slice(header.length, header.length + Number(length));
  return hash("sha256", text) === digest ? ok(text) : fail("UNAVAILABLE", "The latch file is damaged");
}

/** Overwrites in place, in blocks that the file already owns, so that a full disk does not stop it. */
export async function writeLatchFile(path: string, text: string): Promise<Result<void>> {
  try {
    const file = await open(path, constants.O_RDWR | constants.O_CREAT, 0o600);
    try {
      await file.writeFile(`sint-latches 1 ${text.length} ${hash("sha256", text)}\n${text}`);
      await file.datasync();
    } finally {
      await file.close();
    }
    return ok(undefined);
  } catch (thrown) {
    // A copy-on-write file system may refuse even that. A missing file counts as latched, and removing one takes no space.
    await rm(path, { force: true }).catch(() => undefined);
    return fail("UNAVAILABLE", `The latch file cannot be written: ${messageOf(thrown)}`);
  }
}
