import { join } from "node:path";
import { configureRos2 } from "@sint/bridge-ros2";
import { ros2EntrySchema } from "@sint/bridge-ros2/settings";
import { compileFence, ok, type Position, type Rule, type SintRequest, voteStatement } from "@sint/core";
import { issueToken, SigningKey } from "@sint/gate-capability-tokens";
import {
  type AssetLink,
  type AssetPort,
  type BridgedAsset,
  type Caller,
  type GatewayOptions,
  openKernel,
  PolicyGateway,
} from "@sint/gate-policy-gateway";
import { SqliteStore } from "@sint/persistence";
import { must, seededRandom } from "./measure.js";
import { chainOfThree, draftFor, SCOPE, standardRequest, starFence } from "./standard-request.js";

export interface SiteSize {
  readonly assets: number;
  readonly vertices?: number;
  readonly rules?: number;
  readonly tokens?: number;
  readonly key?: SigningKey;
}

/** A link that ends in this process, so that a row times the kernel and not a network. */
export class LocalLink implements AssetLink {
  port: AssetPort | undefined;
  onSafe: () => void = () => undefined;

  constructor(readonly position: Position) {}

  open(port: AssetPort): void {
    this.port = port;
    port.linkChanged(true);
    this.report();
  }

  report(): void {
    this.port?.report({ position: this.position, speed: { linearMps: 0, angularRadps: 0 } });
  }

  deliver: AssetLink["deliver"] = async (_command, permit) => ({
    status: this.port?.admits(permit) ? "done" : "failed",
  });

  makeSafe(): boolean {
    this.onSafe();
    return true;
  }

  feed(): void {}

  async close(): Promise<void> {}
}

type Kernel = Extract<Awaited<ReturnType<typeof openKernel>>, { _tag: "Success" }>["success"];

export interface LibrarySite<G> {
  readonly gateway: G;
  readonly caller: Caller;
  readonly operator: SigningKey;
  readonly links: readonly LocalLink[];
  /** Goes round the assets and the velocities. */
  request(index: number): SintRequest;
  lease(): Promise<void>;
  close(): Promise<void>;
}

export function openGatewaySite(dir: string, size: SiteSize): Promise<LibrarySite<PolicyGateway>> {
  return openSite(dir, size, async (options) => must(await PolicyGateway.open(options)));
}

/** The kernel's parts in the open, for timing a decision without its record. */
export function openKernelSite(dir: string, size: SiteSize): Promise<LibrarySite<Kernel>> {
  return openSite(dir, size, async (options) => must(await openKernel(options)));
}

/** Rovers scattered over all of the fence that they fit in, so that some are near its edge, and all under one lease. */
async function openSite<G extends Kernel | PolicyGateway>(
  dir: string,
  size: SiteSize,
  open: (options: GatewayOptions) => Promise<G>,
): Promise<LibrarySite<G>> {
  const [root, operator, agent] = [SigningKey.generate(), SigningKey.generate(), SigningKey.generate()];
  const links = (await scatter(size.assets)).map((position) => new LocalLink(position));
  const names = links.map((_, index) => `rover-${index}`);
  const settings = {
    ...ros2EntrySchema.parse({ device: "ws://127.0.0.1:9090", stateMaxAgeMs: 10_000 }),
    safeCommands: [],
  };
  const bridges = names.map((name, index): [string, BridgedAsset] => {
    const ros = must(configureRos2({ [name]: settings }, { file: ok, locate: String, secret: () => ok("") })).assets[
      name
    ] as BridgedAsset;
    return [name, { ...ros, carries: ros.carries.bind(ros), link: links[index] as LocalLink }];
  });
  const rules = Array.from(
    { length: size.rules ?? 0 },
    (_, i): Rule => ({ resource: `ros2://*/tool_${i}/**`, actions: ["publish"], tier: "T3_COMMIT" }),
  );
  const assets = names.map((name) => [name, { radiusM: 0.3, brakingMps2: 1, failsafe: "none" }]);
  const store = must(await SqliteStore.open(join(dir, "data/sint.db")));
  const policy = {
    scope: SCOPE,
    issuers: [root.id],
    operators: [operator.id],
    assets: Object.fromEntries(assets),
    rules,
  };
  const gateway = await open({
    policy,
    store,
    key: size.key ?? SigningKey.generate(),
    bridges: Object.fromEntries(bridges),
  });
  const reporting = setInterval(() => {
    for (const link of links) link.report();
  }, 100);

  const chain = chainOfThree(root, agent, draftFor("ros2://*/cmd_vel", size.vertices));
  for (const token of chain) must(await gateway.tokens.register(root, token));
  const other = draftFor("ros2://other/cmd_vel");
  for (let done = 0; done < (size.tokens ?? 0); done += 500) {
    const subject = SigningKey.generate().id;
    const batch = Array.from({ length: 500 }, () => must(issueToken(other, { scope: SCOPE, key: root, subject })));
    for (const registered of await Promise.all(batch.map((token) => gateway.tokens.register(root, token))))
      must(registered);
  }
  const tokenId = chain[2].id;
  const resources = names.map((name) => `ros2://${name}/cmd_vel`);
  const site: LibrarySite<G> = {
    gateway,
    caller: { id: agent.id },
    operator,
    links,
    request: (index) => standardRequest(index, agent.id, tokenId, resources[index % resources.length] as string),
    async lease() {
      const approval = must(await gateway.approvals.propose(operator, { tokenId, durationMs: 3_600_000 }));
      const signature = operator.sign(voteStatement(approval, true));
      must(await gateway.approvals.vote(operator, approval.id, { approve: true, signature }));
    },
    async close() {
      if (gateway instanceof PolicyGateway) await gateway.close();
      clearInterval(reporting);
      await store.close();
    },
  };
  await site.lease();
  return site;
}

async function scatter(count: number): Promise<Position[]> {
  const { region } = must(await compileFence({ frame: "map", include: [{ polygon: starFence(20) }] }));
  const random = seededRandom(3);
  const positions: Position[] = [];
  while (positions.length < count) {
    const [x, y] = [24 * random() - 10, 24 * random() - 10];
    if (region.depth(x, y) > 0.35) positions.push({ frame: "map", x, y, headingRad: 2 * Math.PI * random() });
  }
  return positions;
}
