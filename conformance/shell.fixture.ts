import { execFile, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const SINT = [process.execPath, join(ROOT, "dist/sint.js")];

/** Whether the test setup could not provide an outside program. Under CI that has ended the run already. */
export const lacks = (program) => process.env.SINT_MISSING_PROGRAMS.split(" ").includes(program);

/** Below the ports that a system hands out by itself, to any `listen(0)` or connection, from 32,768 on. */
const [FIRST_PORT, PORTS] = [20_000, 12_000];
/** It starts anywhere, so that two runs on one machine keep apart. */
let portIndex = randomInt(PORTS);

async function canBind(socket) {
  try {
    await once(socket, "listening");
    return true;
  } catch {
    return false;
  } finally {
    await new Promise((closed) => socket.close(closed));
  }
}

/** For TCP and UDP. Nothing takes it by chance before it is used, or while its server restarts. */
export async function freePort() {
  for (let tries = 0; tries < PORTS; tries++) {
    const port = FIRST_PORT + (portIndex++ % PORTS);
    const isFree =
      (await canBind(createServer().listen(port, "127.0.0.1"))) &&
      (await canBind(createSocket("udp4").bind(port, "127.0.0.1")));
    if (isFree) return port;
  }
  throw new Error("No port is free");
}

/** A self-signed certificate for loopback, as `NAME.crt` and `NAME.key`. */
export async function makeCertificate(dir, name = "tls") {
  const [cert, key] = [join(dir, `${name}.crt`), join(dir, `${name}.key`)];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  const kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1"];
  await run(["openssl", "req", "-x509", ...kind, ...subject, "-keyout", key, "-out", cert]);
  return { cert, key };
}

/** `cleanUp` takes what must run at the end; by default, at the end of the test. */
export function scratchFolder(cleanUp = onTestFinished) {
  const dir = mkdtempSync(join(tmpdir(), "sint-test-"));
  cleanUp(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function run([program, ...args], options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr });
    });
  });
}

/** The shipped command, as typed in a folder. Words are split at spaces; what follows them is passed whole. */
export function shellIn(cwd, command = SINT) {
  const sint = (line, ...more) => run([...command, ...line.split(" "), ...more], { cwd });
  sint.json = async (line, ...more) => {
    const { code, stdout, stderr } = await sint(line, ...more, "--json");
    if (code !== 0) throw new Error(`sint ${line} ended with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  };
  return sint;
}

/** Starts a command that runs until it gets a signal, and waits for its first line. */
export async function launch([program, ...args], { cwd, env, cleanUp = onTestFinished } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "close");
  const running = {
    pid: child.pid,
    stdout: "",
    stderr: "",
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
  cleanUp(() => running.stop("SIGKILL"));
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (text) => {
      running[name] += text;
    });
  }
  await Promise.race([once(child.stdout, "data"), exited]);
  if (!running.stdout) throw new Error(`${args.join(" ")} ended at once: ${running.stderr}`);
  return running;
}
