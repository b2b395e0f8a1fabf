import { createLog, loadConfig, startServer, tuneCollector } from "@sint/gateway-server";
import { configPath } from "../config-path.js";
import { DASHBOARD_DIR } from "../dashboard-dir.js";
import { must, type Options, print } from "../report.js";
import { untilEnded } from "../signals.js";

export async function serve(options: Options & { port?: number }): Promise<undefined> {
  const config = must(await loadConfig(configPath(options)));
  tuneCollector();
  const ended = untilEnded();
  const listen = { ...config.listen, port: options.port ?? config.listen.port };
  const server = must(
    await startServer({ ...config, listen }, { log: await createLog(), dashboardDir: DASHBOARD_DIR }),
  );
  print(
    { json: { url: server.url }, text: `SINT is listening on ${server.url}, which is also the dashboard's address` },
    options,
  );
  await ended;
  await server.close();
  // A plugin may hold the event loop open.
  process.exit();
}
