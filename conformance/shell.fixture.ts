import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const SINT = [process.execPath, join(ROOT, "dist/sint.js")];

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
