import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { inert } from "@sint/core";
import { MACHINES, type MachineName } from "../demo/machines.js";
import { startSite, USUAL_PORT } from "../demo/site.js";
import { type Audience, Stage } from "../demo/stage.js";
import { runTour } from "../demo/tour.js";
import { Halt, type Options, print } from "../report.js";
import { untilEnded } from "../signals.js";

const ASSETS = Object.keys(MACHINES) as MachineName[];

interface DemoOptions extends Options {
  readonly idle?: boolean;
  readonly dir?: string;
  readonly port?: number;
  readonly assets?: string;
}

export async function demo(options: DemoOptions): Promise<undefined> {
  const asked = options.assets?.split(",").map((name) => name.trim()) ?? ASSETS;
  const chosen = ASSETS.filter((name) => asked.includes(name));
  const unknown = asked.find((name) => !Object.hasOwn(MACHINES, name));
  if (unknown !== undefined)
    throw new Halt("INVALID", `The demo has no asset "${unknown}"; it has ${ASSETS.join(", ")}`);
  const dir = options.dir ? resolve(options.dir) : mkdtempSync(join(tmpdir(), "sint-demo-"));
  const ended = untilEnded();
  try {
    const site = await startSite(dir, options.port ?? (options.idle ? USUAL_PORT : 0), chosen);
    const { url, dashboard, assets } = site.manifest;
    const pointers = chosen.map(
      (name) => `For the ${name}, point ${MACHINES[name].client} at ${assets[name]?.endpoint}`,
    );
    const lines = [
      `A SINT gateway is listening on ${url}, in front of simulated machines: ${chosen.join(", ")}. Its files are in ${dir}`,
      `The dashboard, logged in as its two operators: ${dashboard}`,
      ...(options.idle ? [...pointers, "Their logins are in demo.json. Ctrl-C ends it."] : []),
    ];
    print({ json: site.manifest, text: lines.join("\n") }, options);
    await Promise.race([ended, ...(options.idle ? [] : [runTour(new Stage(site, audience(options)))])]).finally(
      site.close,
    );
  } finally {
    if (!options.dir) rmSync(dir, { recursive: true, force: true });
  }
  // A tour that a signal cut short may still be waiting for a machine.
  process.exit();
}

/** On a terminal the user is the operator. Anywhere else a script approves. */
function audience({ json }: Options): Audience {
  const output = json ? process.stderr : process.stdout;
  return {
    say: (text) => output.write(`${inert(text)}\n`),
    async consents(operator, signal) {
      if (!process.stdin.isTTY || !output.isTTY) return true;
      const terminal = createInterface({ input: process.stdin, output, terminal: false });
      const question = `   You are ${operator}. Approve, here or in the dashboard? [Y/n] `;
      const answer = await terminal.question(question, { signal }).finally(() => terminal.close());
      return /^\s*(y|yes)?\s*$/i.test(answer);
    },
  };
}
