import { type ChildProcess, fork } from "node:child_process";
import { Redial } from "./reconnection.js";

const PING_MS = 100;
/** A child may take this long to load its libraries. */
export const CHILD_START_MS = 30_000;
/** A kernel that has said nothing for this long is taken to be gone. */
const KERNEL_SILENCE_MS = 1000;
const EXIT_MS = 3000;
const MAX_HEAP_MB = 1024;
/** It is not a message of either side's. */
const PING = 0;

/** Monotonic, and the same in every process of a machine, as `performance.now()` is not. */
export function machineMs(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

export interface ChildEvents<From> {
  /** A new process is listening. */
  started(): void;
  heard(message: From): void;
  /** It has died, or has been killed for its silence. Another follows. */
  ended(): void;
}

/** A protocol stack that can block or abort, in a process of its own. It is started again whenever it ends. */
export class Child<To extends object, From extends object> {
  readonly #redial = new Redial(() => this.#start());
  readonly #timer = setInterval(() => this.#ping(), PING_MS);
  #process: ChildProcess | undefined;
  #isListening = false;
  /** Counted, and not timed, so that a pause of this process is not held against the child. */
  #unanswered = 0;
  /** Messages that the pipe has yet to take. */
  unsent = 0;

  constructor(
    private readonly script: URL,
    private readonly silenceMs: number,
    private readonly events: ChildEvents<From>,
  ) {
    this.#start();
  }

  #start(): void {
    const execArgv = [`--max-old-space-size=${MAX_HEAP_MB}`];
    const child = fork(this.script, { execArgv, stdio: ["ignore", "ignore", "inherit", "ipc"] });
    this.#process = child;
    this.#unanswered = 0;
    child.on("message", (message: From | typeof PING) => {
      if (this.#process !== child) return;
      this.#unanswered = 0;
      if (message !== PING) return this.events.heard(message);
      if (this.#isListening) return;
      this.#isListening = true;
      this.#redial.connected();
      this.events.started();
    });
    child.on("error", () => this.#end(child)).on("exit", () => this.#end(child));
  }

  #end(child: ChildProcess): void {
    if (this.#process !== child) return;
    child.kill("SIGKILL");
    this.#process = undefined;
    this.#isListening = false;
    this.events.ended();
    this.#redial.dropped();
  }

  #ping(): void {
    const child = this.#process;
    if (!child) return;
    if (++this.#unanswered * PING_MS > (this.#isListening ? this.silenceMs : CHILD_START_MS)) this.#end(child);
    else if (this.#isListening && child.connected) child.send(PING);
  }

  /** False if there is no process to hear it. */
  send(message: To): boolean {
    if (!this.#isListening || !this.#process?.connected) return false;
    this.unsent++;
    this.#process.send(message, () => this.unsent--);
    return true;
  }

  /** Lets it end by itself, since it may have a machine to leave safe. */
  close(): Promise<void> {
    const child = this.#process;
    clearInterval(this.#timer);
    this.#redial.end();
    this.#process = undefined;
    if (!child) return Promise.resolve();
    const impatient = setTimeout(() => child.kill("SIGKILL"), this.#isListening ? EXIT_MS : 0);
    if (child.connected) child.disconnect();
    return new Promise((resolve) => child.once("exit", () => resolve(clearTimeout(impatient))));
  }
}

export interface KernelEvents<From> {
  heard(message: From): void;
  silent?(): void;
  /** The process ends once this resolves. */
  gone(): Promise<unknown>;
}

/** The child's end. Returns how to speak to the kernel. `sent` is called once the pipe has taken the message. */
export function joinKernel<From, To>(events: KernelEvents<From>): (message: To, sent?: () => void) => void {
  const send = (message: unknown, sent = () => {}) => void (process.connected && process.send?.(message, sent));
  let unheard = 0;
  // A terminal or a service manager signals the whole group, and the kernel needs its links to stop the machines.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);
  process.on("message", (message: From | typeof PING) => {
    unheard = 0;
    if (message === PING) send(PING);
    else events.heard(message);
  });
  const leave = () => {
    setTimeout(() => process.exit(), EXIT_MS);
    void events.gone().finally(() => process.exit());
  };
  if (process.connected) process.on("disconnect", leave);
  else setImmediate(leave);
  setInterval(() => ++unheard === KERNEL_SILENCE_MS / PING_MS && events.silent?.(), PING_MS);
  send(PING);
  return send;
}
