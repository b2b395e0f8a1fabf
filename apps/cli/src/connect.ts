import { SintClient } from "@sint/client";
import { isErr, names, type Result, type Token, tokenSchema, validate } from "@sint/core";
import type { SigningKey } from "@sint/gate-capability-tokens";
import { loadListen, readJson, readSigningKey, urlOf } from "@sint/gateway-server";
import { askLocally } from "@sint/gateway-server/local-socket";
import { configPath } from "./config-path.js";
import { Halt, must, type Options } from "./report.js";

export function keyOf({ key }: Options): SigningKey {
  if (!key) throw new Halt("INVALID", "This command needs --key FILE, the private key to act as");
  return must(readSigningKey(key));
}

export async function connect(options: Options, scope = options.scope): Promise<SintClient> {
  return new SintClient({ key: keyOf(options), url: await gatewayUrl(options), scope });
}

async function gatewayUrl(options: Options): Promise<string> {
  if (options.url) {
    if (/^https?:\/\/./.test(options.url) && URL.canParse(options.url)) return options.url;
    throw new Halt("INVALID", "--url must be an address such as http://127.0.0.1:3100");
  }
  const path = configPath(options);
  // A running gateway knows its own port best. An agent's user cannot ask it, and goes by the file.
  const { url } = await askLocally(path, { op: "address" }).catch(() => ({ url: undefined }));
  if (url) return url;
  const listen = must(loadListen(path));
  if (listen.port !== 0) return urlOf(listen, listen.port);
  throw new Halt(
    "UNAVAILABLE",
    `${path} lets the gateway pick its port, and no gateway runs from it; start one, or give --url`,
  );
}

export function readToken(path: string): Token {
  return inFile(path, validate(tokenSchema, must(readJson(path))), "this is not a signed token: ");
}

export function inFile<T>(path: string, result: Result<T>, preface = ""): T {
  if (isErr(result)) throw new Halt(result.failure.code, `${path}: ${preface}${result.failure.message}`);
  return result.success;
}

export function isId(text: string): boolean {
  return names.uuidV7.safeParse(text).success;
}

/** A token's id, from its file or as given, and a client for the scope that the file names. */
export async function connectFor(fileOrId: string, options: Options): Promise<[client: SintClient, tokenId: string]> {
  const token = isId(fileOrId) ? undefined : readToken(fileOrId);
  return [await connect(options, options.scope ?? token?.scope), token?.id ?? fileOrId];
}
