import { Command, InvalidArgumentError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { type Options, print, printFailure, type Report } from "./report.js";

// Each command loads its code when it runs, so that `sint estop` loads almost none.
const approvals = () => import("./commands/approvals.js");
const estop = () => import("./commands/estop.js");
const ledger = () => import("./commands/ledger.js");
const logins = () => import("./commands/logins.js");
const machines = () => import("./commands/machines.js");
const operators = () => import("./commands/operators.js");
const tokens = () => import("./commands/tokens.js");

type Handler = (...args: never[]) => Report | undefined | Promise<Report | undefined>;

/** Adds a command. Its handler gets the arguments, then the options. */
function add(parent: Command, usage: string, summary: string, load: () => Promise<Handler>): Command {
  return parent
    .command(usage)
    .description(summary)
    .action(async function (this: Command) {
      const options: Options = this.optsWithGlobals();
      try {
        const report = await (await load())(...([...this.processedArgs, options] as never[]));
        if (report) print(report, options);
      } catch (thrown) {
        printFailure(thrown, options);
      }
    });
}

function count(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

const each = (value: string, earlier: string[] = []) => [...earlier, value];
const TOKEN = ["--token <token>", "a token's file or id"] as const;
const REASON = ["--reason <text>", "for the ledger"] as const;

function withTerms(command: Command): Command {
  return command
    .option("--for <duration>", "how long, such as 60s")
    .option("--resource <pattern>", "only this resource (repeatable)", each)
    .option("--limit <name=number>", "a tighter limit, such as maxVelocityMps=0.2 (repeatable)", each)
    .option("--range <name=min..max>", "a range for a setpoint (repeatable)", each);
}

function withSigning(command: Command): Command {
  return command
    .requiredOption("--subject <pub>", "the holder's .pub file or id")
    .requiredOption("--out <file>", "where to write the signed token")
    .option("--offline", "sign without registering");
}

function withFilters(command: Command): Command {
  return command
    .option("--type <type>", "only records of this type")
    .option("--agent <pub>", "only this agent's")
    .option("--asset <name>", "only this asset's")
    .option("--decision <action>", "only allow, deny, escalate or transform")
    .option("--text <words>", "only records that hold all of these words");
}

export function createProgram(): Command {
  const sint = new Command("sint")
    .description("A gateway in the wire between AI agents and machines.\nExit status: 0 yes, 1 no, 2 could not run.")
    .version(manifest.version)
    .option("--config <file>", "the configuration (default: sint.yaml)")
    .option("--url <url>", "the gateway's address, in place of a configuration")
    .option("--key <file>", "the private key to act as")
    .option("--scope <name>", "where a key is known to more than one")
    .option("--json", "print JSON")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride(({ exitCode, message }) => {
      if (exitCode !== 0 && process.argv.includes("--json"))
        print({ json: { error: { code: "INVALID", message } }, text: "" }, { json: true });
      process.exit(exitCode === 0 ? 0 : 2);
    });
  const group = (name: string, summary: string) => sint.command(name).description(summary);

  add(sint, "init", "write a commented sint.yaml, and keys", async () => (await import("./commands/init.js")).init);
  add(sint, "serve", "run the gateway and its bridges", async () => (await import("./commands/serve.js")).serve).option(
    "--port <port>",
    "in place of listen.port",
    count,
  );
  add(
    sint,
    "demo",
    "run a gateway in front of simulated machines",
    async () => (await import("./commands/demo.js")).demo,
  )
    .option("--idle", "run no scripted agent, and wait for a signal")
    .option("--dir <folder>", "keep the site's files here")
    .option("--port <port>", "0 picks a free one (default: 3100 with --idle, else 0)", count)
    .option("--assets <names>", "start only these, such as rover,valve");
  add(
    sint,
    "doctor",
    "check the configuration, keys, links and disk",
    async () => (await import("./commands/doctor.js")).doctor,
  );

  add(
    sint,
    "draft <asset>",
    "browse a PLC, and draft its entry and a token file",
    async () => (await import("./commands/draft.js")).draft,
  )
    .option("--from <node>", "only what lies under this node")
    .option("--out <folder>", "where to write them (default: here)");
  add(
    sint,
    "sros2 <asset>",
    "print an SROS2 policy under which only SINT may command a robot",
    async () => (await import("./commands/sros2.js")).sros2,
  );

  const stop = add(
    sint,
    "estop [asset]",
    "stop an asset, a fleet or all; needs no key on this machine",
    async () => (await estop()).raise,
  ).option(...REASON);
  add(stop, "reset [asset]", "reset a latch, as an operator", async () => (await estop()).reset);

  for (const [kind, summary] of [
    ["land", "land an aircraft where it is, as an operator, also under the e-stop"],
    ["return", "bring a vehicle home, likewise"],
  ] as const) {
    add(sint, `${kind} <asset>`, summary, async () => (await machines()).retreat.bind(undefined, kind));
  }

  add(
    group("key", "make keys"),
    "create <name>",
    "write NAME.key and NAME.pub",
    async () => (await import("./commands/keys.js")).create,
  );
  add(sint, "login", "print a bearer for HTTP", async () => (await logins()).login);

  const token = group("token", "issue, delegate and revoke tokens");
  withSigning(add(token, "issue <file>", "sign and register a YAML or JSON file", async () => (await tokens()).issue));
  withSigning(
    add(token, "delegate <parent> <file>", "the same, narrowing a parent", async () => (await tokens()).delegate),
  );
  add(token, "register <file>", "register a token that was signed offline", async () => (await tokens()).register);
  add(token, "revoke <token>", "revoke a token and its descendants", async () => (await tokens()).revoke).option(
    ...REASON,
  );
  add(token, "inspect <token>", "show a token", async () => (await tokens()).inspect);
  add(token, "list", "list the registered tokens", async () => (await tokens()).list);

  const credential = group("credential", "logins for ordinary clients");
  add(
    credential,
    "create",
    "make a login bound to one token",
    async () => (await logins()).createCredential,
  ).requiredOption(...TOKEN);
  add(
    credential,
    "renew <username>",
    "hand a login to a renewed token",
    async () => (await logins()).renewCredential,
  ).requiredOption(...TOKEN);
  add(credential, "remove <username>", "end a login", async () => (await logins()).removeCredential);

  const operator = group("operator", "enrol and remove operators' keys");
  add(operator, "enrol <pub>", "make a key an operator's, as an issuer", async () => (await operators()).enrol)
    .requiredOption("--name <name>", "whose it is; the keys of one name have one vote")
    .option("--new-person", "they have no operator's key yet, under any name");
  add(operator, "remove <pub>", "remove an enrolled key, as an issuer", async () => (await operators()).remove);
  add(operator, "list", "list the operators' keys", async () => (await operators()).list);

  const approval = group("approvals", "answer what waits for operators");
  add(approval, "list", "list the waiting approvals", async () => (await approvals()).list);
  withTerms(
    add(approval, "approve <id>", "vote for one, on tighter terms if given", async () => (await approvals()).approve),
  ).option("--once", "allow only the goal that was asked for, in place of a lease");
  add(approval, "deny <id>", "refuse one", async () => (await approvals()).deny).option(...REASON);

  const lease = group("lease", "approve ahead of time");
  withTerms(add(lease, "grant", "grant a lease on a token's T2 grants", async () => (await approvals()).grantLease))
    .requiredOption(...TOKEN)
    .option("--asset <name>", "only this asset or fleet (repeatable)", each);
  add(
    lease,
    "end [id]",
    "end a lease, or all of a token's, and stop what they move",
    async () => (await approvals()).endLease,
  ).option(...TOKEN);
  add(lease, "list", "list the live leases", async () => (await approvals()).listLeases);

  const agent = group("agent", "an agent's circuit breaker and standing");
  for (const [order, summary] of [
    ["show", "show its breaker, and whether it is barred"],
    ["trip", "open its breaker until it is reset"],
    ["reset", "close its breaker"],
    ["bar", "refuse its key everything, even the e-stop"],
    ["unbar", "lift the bar"],
  ] as const) {
    add(agent, `${order} <pub>`, summary, async () => (await logins()).agent.bind(undefined, order));
  }

  for (const [name, summary] of [
    ["explain", "judge a request without effect, and show each check"],
    ["execute", "send one request through the gateway"],
  ] as const) {
    add(sint, `${name} <resource> <action> [params]`, summary, async () => (await machines())[name])
      .requiredOption(...TOKEN)
      .option("--human", "say that a human is nearby");
  }
  add(sint, "assets", "show each asset's link, state and stop", async () => (await machines()).assets);
  add(sint, "report <asset> <state>", "report state as JSON, as a sensor", async () => (await machines()).report);
  add(sint, "events", "follow the event stream", async () => (await machines()).events).option(
    "--cursor <cursor>",
    "resume after this event",
  );

  const records = group("ledger", "read, export and verify the ledger");
  add(records, "export", "write every record, as JSON Lines", async () => (await ledger()).exportAll).requiredOption(
    "--out <file>",
  );
  add(records, "checkpoint", "write a signed checkpoint", async () => (await ledger()).checkpoint).requiredOption(
    "--out <file>",
  );
  add(records, "verify <file>", "verify an export, offline", async () => (await ledger()).verify)
    .requiredOption("--checkpoint <file>")
    .requiredOption("--public-key <pub>", "the gateway's .pub file or id");
  withFilters(add(records, "tail", "show the last records", async () => (await ledger()).tail))
    .option("-n, --lines <count>", "how many to look at", count, 20)
    .option("-f, --follow", "go on as more come");
  withFilters(add(records, "query", "show the records that match", async () => (await ledger()).query))
    .option("--from <seq>", "start at this record", count)
    .option("--limit <count>", "stop after this many", count);
  add(records, "prove", "fetch and check a proof of inclusion, or of consistency", async () => (await ledger()).prove)
    .argument("[seq]", "the record to prove", count)
    .option("--since <checkpoint>", "prove that the ledger has only grown since")
    .option("--public-key <pub>", "the gateway's key (default: the one that it names)")
    .option("--out <file>", "keep the proof");
  return sint;
}
