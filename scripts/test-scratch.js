// A motion's permit lasts 100 ms, which one slow fsync outlasts. So the tests' ledgers lie in memory where they can.
import { mkdtempSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";

const MEMORY = "/dev/shm";
/** Three times the most that a run holds, and within a container's default of 64 MB. */
const NEEDED_BYTES = 48 << 20;

function folderInMemory() {
  try {
    const { bavail, bsize } = statfsSync(MEMORY);
    return bavail * bsize >= NEEDED_BYTES ? mkdtempSync(join(MEMORY, "sint-")) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns what removes the folder. It may be mounted noexec, so a test that installs programs does not get it. */
export function setup() {
  const folder = folderInMemory();
  if (!folder) return undefined;
  process.env.TMPDIR = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}
