// On the way to a stop, so it loads the client and the schemas only when it has to go over HTTP.
import type { EstopReceipt } from "@sint/core";
import { askLocally } from "@sint/gateway-server/local-socket";
import { configPath } from "../config-path.js";
import { Halt, type Options, type Report } from "../report.js";

type EstopOptions = Options & { reason?: string };

export async function raise(asset: string | undefined, options: EstopOptions): Promise<Report> {
  const receipts = options.key || options.url ? [await overHttp(asset, options)] : await locally(asset, options);
  const lines = receipts.flatMap(({ latch, durable, stops }) => [
    `E-stop latched on ${latch.asset ?? `all of ${latch.scope}`}${durable ? "" : "; the latch has NOT reached the disk"}`,
    ...Object.entries(stops)
      .slice(0, 20)
      .map(([name, status]) => `  ${name}: stop ${status}`),
  ]);
  return { json: receipts, text: [...lines, "sint assets shows when each stop is confirmed"].join("\n") };
}

async function overHttp(asset: string | undefined, options: EstopOptions): Promise<EstopReceipt> {
  const { connect } = await import("../connect.js");
  return (await connect(options)).estop.raise(asset, options.reason);
}

async function locally(asset: string | undefined, options: EstopOptions): Promise<readonly EstopReceipt[]> {
  const path = configPath(options);
  const request = { op: "estop", asset, scope: options.scope, reason: options.reason?.slice(0, 200) } as const;
  const { receipts = [], error } = await askLocally(path, request).catch((thrown) => {
    const cause = `NOTHING WAS STOPPED: no gateway of ${path} can be reached by this user (${thrown.code ?? thrown.message})`;
    throw new Halt("UNAVAILABLE", `${cause}. From another user or machine, give --key`);
  });
  if (error) throw new Halt(error.code, error.message);
  return receipts;
}

export async function reset(asset: string | undefined, options: Options): Promise<Report> {
  const { connect } = await import("../connect.js");
  const client = await connect(options);
  const latches = await client.estop.list();
  const latch = latches.find((each) => each.asset === (asset ?? null));
  const others = latches.filter((each) => each !== latch).map((each) => each.asset ?? "the whole scope");
  const rest = others.length > 0 ? ` Still latched: ${others.join(", ")}.` : "";
  if (!latch) throw new Halt("NOT_FOUND", `${asset ?? "The scope"} has no latch of its own.${rest}`);
  await client.estop.reset(latch);
  return { json: latch, text: `Reset the e-stop of ${asset ?? latch.scope}. No lease is restored.${rest}` };
}
