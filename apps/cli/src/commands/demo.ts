import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { startSite } from "../demo/site.js";
import { type Audience, Tour } from "../demo/tour.js";
import { Halt, inert, type Options, print } from "../report.js";
import { untilEnded } from "../signals.js";

const ASSETS = ["rover"];

interface DemoOptions extends Options {
  readonly idle?: boolean;
  readonly dir?: string;
  readonly port?: number;
  readonly assets?: string;
}

export async function demo(options: DemoOptions): Promise<undefined> {
  const unknown = options.assets?.split(",").find((name) => !ASSETS.includes(name.trim()));
  if (unknown !== undefined)
    throw new Halt("INVALID", `The demo has no asset "${unknown}"; it has ${ASSETS.join(", ")}`);
  const dir = options.dir ? resolve(options.dir) : mkdtempSync(join(tmpdir(), "sint-demo-"));
  const ended = untilEnded();
  try {
    const site = await startSite(dir, options.port ?? (options.idle ? 3100 : 0));
    const { url, assets } = site.manifest;
    const lines = [
      `A SINT gateway is listening on ${url}, in front of a simulated rover. Its files are in ${dir}`,
      ...(options.idle ? [`Point a rosbridge client at ${assets.rover.endpoint}`, "Ctrl-C ends it."] : []),
    ];
    print({ json: site.manifest, text: lines.join("\n") }, options);
    await Promise.race([ended, ...(options.idle ? [] : [new Tour(site, audience(options)).run()])]).finally(site.close);
  } finally {
    if (!options.dir) rmSync(dir, { recursive: true, force: true });
  }
  // A tour that a signal cut short may still be waiting for the rover.
  process.exit();
}

/** On a terminal the user is the operator. Anywhere else a script approves. */
function audience({ json }: Options): Audience {
  const output = json ? process.stderr : process.stdout;
  return {
    say: (text) => output.write(`${inert(text)}\n`),
    async consents(operator) {
      if (!process.stdin.isTTY || !output.isTTY) return true;
      const terminal = createInterface({ input: process.stdin, output, terminal: false });
      const answer = await terminal.question(`   You are ${operator}. Approve? [Y/n] `).finally(() => terminal.close());
      return /^\s*(y|yes)?\s*$/i.test(answer);
    },
  };
}
