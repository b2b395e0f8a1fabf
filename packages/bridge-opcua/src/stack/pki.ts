import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { OPCUACertificateManager, setErrorLogger, setWarningLogger } from "node-opcua";

const MAX_REJECTED = 100;

// It writes to the standard output, and much of what it says a peer can make it say.
setWarningLogger(() => undefined);
setErrorLogger(() => undefined);

export type Side = "plc" | "agents";

/** It trusts only what a person has put into `trusted/certs`, and leaves what else it meets in `rejected`. */
export function trustStore(pki: string, side: Side): OPCUACertificateManager {
  const rootFolder = join(pki, side);
  mkdirSync(rootFolder, { recursive: true, mode: 0o700 });
  // Toward the PLC a store is made for each session, and so is always up to date.
  return new OPCUACertificateManager({ rootFolder, disableFileWatchers: side === "plc" });
}

/** Newest first. */
export function rejectedFiles(pki: string, side: Side): string[] {
  const folder = join(pki, side, "rejected");
  const ageOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const names = ageOf(folder) ? readdirSync(folder) : [];
  return names.map((name) => join(folder, name)).sort((a, b) => ageOf(b) - ageOf(a));
}

/** Anyone who can connect can add to them. */
export function pruneRejected(pki: string): void {
  for (const path of rejectedFiles(pki, "agents").slice(MAX_REJECTED)) rmSync(path, { force: true });
}
