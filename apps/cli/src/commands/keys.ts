import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { SigningKey } from "@sint/gate-capability-tokens";
import { Halt, type Report } from "../report.js";

/** Never overwrites: a lost key cannot be made again. */
export function writeKeyPair(name: string): SigningKey {
  const taken = [`${name}.key`, `${name}.pub`].find(existsSync);
  if (taken) throw new Halt("INVALID", `${taken} exists already; choose another name`);
  const key = SigningKey.generate();
  mkdirSync(dirname(name), { recursive: true });
  writeFileSync(`${name}.key`, key.privatePem(), { mode: 0o600, flag: "wx" });
  writeFileSync(`${name}.pub`, key.publicPem(), { flag: "wx" });
  return key;
}

export function create(name: string): Report {
  const { id } = writeKeyPair(name);
  return { json: { id, key: `${name}.key`, pub: `${name}.pub` }, text: `Wrote ${name}.key and ${name}.pub\n${id}` };
}
