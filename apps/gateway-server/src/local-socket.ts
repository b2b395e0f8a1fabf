// `sint estop` loads only this file, so it imports nothing but Node and types.
import { once } from "node:events";
import { chmodSync, closeSync, existsSync, mkdirSync, openSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { basename, dirname, join, resolve } from "node:path";
import type { EstopReceipt, Problem } from "@sint/core";

/** The shortest `sun_path` among the systems that Node runs on. */
const MAX_PATH_BYTES = 103;
const MAX_REQUEST_CHARS = 4096;
const TIMEOUT_MS = 5000;

export type LocalRequest =
  | {
      readonly op: "estop";
      readonly asset?: string | undefined;
      readonly scope?: string | undefined;
      readonly reason?: string | undefined;
    }
  | { readonly op: "address" };

export interface LocalAnswer {
  readonly url?: string;
  readonly receipts?: readonly EstopReceipt[];
  readonly error?: Problem;
}

/**
 * The socket lies beside the configuration, and is found without reading that: a stop must work whatever was done to
 * the file since the start. Its folder's mode is what guards it.
 */
function locate(configPath: string, create: boolean): { path: string; release: () => void } {
  const file = existsSync(configPath) ? realpathSync(configPath) : resolve(configPath);
  const folder = join(dirname(file), ".sint");
  if (create) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  }
  const name = `${basename(file)}.sock`;
  if (Buffer.byteLength(join(folder, name)) <= MAX_PATH_BYTES)
    return { path: join(folder, name), release: () => undefined };
  // Linux can name an open folder in a few characters.
  const descriptor = openSync(folder, "r");
  return { path: `/proc/self/fd/${descriptor}/${name}`, release: () => closeSync(descriptor) };
}

/** Call it while holding the store, which is what shows that a socket left there is stale. Returns how to close it. */
export async function listenLocally(
  configPath: string,
  answer: (request: LocalRequest) => Promise<LocalAnswer>,
): Promise<() => Promise<void>> {
  const { path, release } = locate(configPath, true);
  rmSync(path, { force: true });
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let text = "";
    socket.setEncoding("utf8").setTimeout(TIMEOUT_MS, () => socket.destroy());
    socket.on("error", () => undefined);
    socket.on("data", async (chunk) => {
      text += chunk;
      if (text.length > MAX_REQUEST_CHARS) socket.destroy();
      if (!text.endsWith("\n")) return;
      try {
        socket.end(JSON.stringify(await answer(JSON.parse(text))));
      } catch {
        socket.destroy();
      }
    });
  });
  await once(server.listen(path), "listening");
  chmodSync(path, 0o600);
  return async () => {
    await new Promise((closed) => server.close(closed));
    release();
  };
}

/** Rejects if no gateway runs from this configuration, or if this user may not reach it. */
export async function askLocally(configPath: string, request: LocalRequest): Promise<LocalAnswer> {
  const { path, release } = locate(configPath, false);
  try {
    const socket = connect(path).setEncoding("utf8");
    socket.setTimeout(TIMEOUT_MS, () => socket.destroy(new Error(`it did not answer in ${TIMEOUT_MS} ms`)));
    socket.write(`${JSON.stringify(request)}\n`);
    let text = "";
    for await (const chunk of socket) text += chunk;
    return JSON.parse(text);
  } finally {
    release();
  }
}
