// On the way to a stop, so it loads the client and the schemas only when it has to go over HTTP.
import type { EstopReceipt } from "@sint/core";
import { askLocally, type LocalRequest } from "@sint/gateway-server/local-socket";
import { Halt, isRefusal, type Options, type Report } from "../report.js";

type EstopOptions = Options & { reason?: string };

export async function raise(asset: string | undefined, options: EstopOptions): Promise<Report> {
  const receipts = await stop(asset, options).catch((thrown) => {
    throw new Halt(thrown.code, `NOTHING WAS STOPPED: ${thrown.message}`);
  });
  const lines = receipts.flatMap(({ latch, durable, stops }) => [
    `E-stop latched on ${latch.asset ?? `all of ${latch.scope}`}${durable ? "" : "; the latch has NOT reached the disk"}`,
    ...Object.entries(stops)
      .slice(0, 20)
      .map(([name, status]) => `  ${name}: stop ${status}`),
  ]);
  return { json: receipts, text: [...lines, "sint assets shows when each stop is confirmed"].join("\n") };
}

/** A key that the gateway refuses is an answer. After any other failure, the local socket may still be open. */
async function stop(asset: string | undefined, options: EstopOptions): Promise<readonly EstopReceipt[]> {
  if (!options.key) return locally(asset, options);
  try {
    const { connect } = await import("../connect.js");
    return [await (await connect(options)).estop.raise(asset, options.reason)];
  } catch (thrown) {
    if (isRefusal(thrown)) throw thrown;
    return locally(asset, options).catch(() => Promise.reject(thrown));
  }
}

async function locally(asset: string | undefined, options: EstopOptions): Promise<readonly EstopReceipt[]> {
  const path = options.config ?? "sint.yaml";
  const ask = (request: LocalRequest) =>
    askLocally(path, request).catch((thrown) => {
      const cause = `this user can reach no gateway that runs from ${path} (${thrown.code ?? thrown.message})`;
      throw new Halt("UNAVAILABLE", `${cause}. Give --config, or from another user or machine give --key`);
    });
  if (options.url) {
    const { url = "" } = await ask({ op: "address" });
    const same = url === options.url.replace("//localhost:", "//127.0.0.1:").replace(/\/$/, "");
    if (!same) throw new Halt("INVALID", `the gateway of ${path} is at ${url}, and another one needs --key`);
  }
  const { receipts = [], error } = await ask({
    op: "estop",
    asset,
    scope: options.scope,
    reason: options.reason?.slice(0, 200),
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
