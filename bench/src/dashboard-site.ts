import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SintClient } from "@sint/client";
import { generateUUIDv7, type PolicyDecision, type SintRequest } from "@sint/core";
import { SigningKey } from "@sint/gate-capability-tokens";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { loadConfig, type RunningServer, startServer, tuneCollector } from "@sint/gateway-server";
import { type Browser, chromium, type Page } from "playwright-core";
import { must, seededRandom } from "./measure.js";
import { writeConfig } from "./served-site.js";
import { chainOfThree, draftFor, SCOPE } from "./standard-request.js";

export const CARTS = 1000;
const RATE_PER_MS = (CARTS * 20) / 1000;
const COMMANDS_A_TURN = 100;
const SPEED_MPS = 0.2;
const NAMES = Array.from({ length: CARTS }, (_, index) => `cart-${index}`);

const CART = {
  radiusM: 0.1,
  brakingMps2: 1,
  watchdogMs: 2000,
  failsafe: "none",
  state: [{ sensor: "eye", reports: ["position", "speed"], maxAgeMs: 5000 }],
};
const RULES = [
  {
    resource: "http://*/drive",
    actions: ["publish"],
    tier: "T2_ACT",
    fields: { "/vx": { quantity: "velocityX", unit: "m/s" } },
  },
  { resource: "http://*/dump", actions: ["publish"], tier: "T3_COMMIT" },
];

/** The gateway's server, with its dashboard in Chromium. Its carts are commanded and report from this process. */
export class DashboardSite {
  readonly #keys = {
    root: SigningKey.generate(),
    operator: SigningKey.generate(),
    agent: SigningKey.generate(),
    sensor: SigningKey.generate(),
  };
  server!: RunningServer;
  gateway!: PolicyGateway;
  operator!: SintClient;
  browser!: Browser;
  page!: Page;
  /** Commands that were allowed, and are durable. */
  recorded = 0;
  #tokenId = "";
  #isLoaded = false;

  static async start(dir: string): Promise<DashboardSite> {
    const site = new DashboardSite();
    const { root, operator, agent, sensor } = site.#keys;
    const assets = Object.fromEntries(NAMES.map((name) => [name, CART]));
    writeConfig(dir, SigningKey.generate(), {
      issuers: [root.id],
      operators: [operator.id],
      sensors: { eye: sensor.id },
      assets,
      rules: RULES,
    });
    tuneCollector();
    const dashboardDir = fileURLToPath(new URL("../../dist/dashboard", import.meta.url));
    site.server = must(await startServer(must(await loadConfig(join(dir, "sint.yaml"))), { dashboardDir }));
    site.gateway = site.server.gateways[0] as PolicyGateway;
    site.operator = new SintClient({ url: site.server.url, key: operator, scope: SCOPE });
    const chain = chainOfThree(root, agent, draftFor("http://*/**"));
    for (const token of chain) await site.operator.tokens.register(token);
    site.#tokenId = chain[2].id;

    const executablePath = process.env.PATH?.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
    site.browser = await chromium.launch({ executablePath: executablePath ?? "chromium", args: ["--disable-quic"] });
    site.page = await site.browser.newPage({ viewport: { width: 1360, height: 860 } });
    writeFileSync(join(dir, "operator.key"), operator.privatePem());
    await site.page.goto(site.server.url);
    await site.page.getByLabel("An operator's .key file").setInputFiles(join(dir, "operator.key"));
    await site.page.getByText("Live", { exact: true }).waitFor();
    return site;
  }

  ask(cart: number, path: "drive" | "dump", params: unknown): Promise<PolicyDecision> {
    const { agent } = this.#keys;
    const resource = `http://${NAMES[cart]}/${path}`;
    const request: SintRequest = {
      requestId: generateUUIDv7(),
      agentId: agent.id,
      tokenId: this.#tokenId,
      resource,
      action: "publish",
      params,
    };
    return this.gateway.intercept(request, { id: agent.id });
  }

  /** Each cart circles a place of its own. It reports at 5 Hz and is commanded at 20 Hz, until `rest`. */
  async load(): Promise<void> {
    await this.operator.leases.grant({ tokenId: this.#tokenId, durationMs: 3_600_000 });
    const random = seededRandom(5);
    const centres = NAMES.map(() => [random() * 2 * Math.PI, 4.5 * Math.sqrt(random())] as const);
    const [startMs, sensor] = [performance.now(), { id: this.#keys.sensor.id }];
    this.#isLoaded = true;
    const report = (cart: number) => {
      const [bearingRad, outM] = centres[cart] as readonly [number, number];
      const turnRad = bearingRad * 7 + (SPEED_MPS * performance.now()) / 500;
      const x = 2 + outM * Math.cos(bearingRad) + 0.5 * Math.cos(turnRad);
      const y = 2 + outM * Math.sin(bearingRad) + 0.5 * Math.sin(turnRad);
      const position = { frame: "map", x, y, headingRad: turnRad + Math.PI / 2 };
      this.gateway.assets.report(sensor, NAMES[cart] as string, { position, speed: { linearMps: SPEED_MPS } });
    };
    const count = ({ action }: PolicyDecision) => {
      if (action === "allow" || action === "transform") this.recorded++;
    };
    const run = async () => {
      for (let index = 0; this.#isLoaded; ) {
        const due = (performance.now() - startMs) * RATE_PER_MS;
        // Sockets would hand a backlog over in parts too.
        for (const end = Math.min(due, index + COMMANDS_A_TURN); index < end; index++) {
          const cart = index % CARTS;
          if ((Math.floor(index / CARTS) + cart) % 4 === 0 || index < CARTS) report(cart);
          void this.ask(cart, "drive", { vx: SPEED_MPS }).then(count);
        }
        await (index < due ? nextTurn() : delay(1));
      }
    };
    void run();
  }

  rest(): void {
    this.#isLoaded = false;
  }

  async close(): Promise<void> {
    this.rest();
    await this.browser.close();
    await this.server.close();
  }
}
