import { join } from "node:path";
import { preparsePolicySet, statefulIsAuthorized } from "@cedar-policy/cedar-wasm/nodejs";
import { decide, gather } from "@sint/gate-policy-gateway";
import { openKernelSite, type SiteSize } from "./library-site.js";
import { atLeastTimes, atMostTimes, inScratchFolder, type Row, syncRate, takeTurns } from "./measure.js";
import { TWISTS } from "./standard-request.js";

const ROUND_MS = 250;
const ROUNDS = 9;
const ASSETS = 256;

/** One rule with five comparisons, parsed once, with no token and no log. */
function cedarRate(): () => Promise<number> {
  const rule = `permit(principal == Agent::"agent", action == Action::"publish", resource == Topic::"cmd_vel")
    when { context.speed <= 500 && context.x >= 0 && context.x <= 10000 && context.y >= 0 && context.y <= 10000 };`;
  if (preparsePolicySet("bench", { staticPolicies: rule }).type !== "success")
    throw new Error("Cedar refused its policy");
  const calls = TWISTS.map(({ linear }, index) => ({
    principal: { type: "Agent", id: "agent" },
    action: { type: "Action", id: "publish" },
    resource: { type: "Topic", id: "cmd_vel" },
    context: { speed: Math.round(Math.abs(linear.x) * 1000), x: index * 9, y: index * 7 },
    preparsedPolicySetId: "bench",
    entities: [],
  }));
  return () =>
    syncRate(ROUND_MS, (index) => {
      const answer = statefulIsAuthorized(calls[index % calls.length] as (typeof calls)[number]);
      if (answer.type !== "success" || answer.response.decision !== "allow")
        throw new Error("Cedar denied a lawful call");
    });
}

interface Timed {
  /** `decide` on facts that are at hand, as Cedar's context is. */
  decide(): Promise<number>;
  /** With finding the facts, reading the payload and writing it out for the record. */
  whole(): Promise<number>;
  close(): Promise<void>;
}

async function prepare(dir: string, size: Partial<SiteSize>): Promise<Timed> {
  const { gateway: kernel, caller, request, close } = await openKernelSite(dir, { assets: ASSETS, ...size });
  const check = ({ action }: ReturnType<typeof decide>) => {
    if (action !== "allow") throw new Error(`A lawful command got ${action}`);
  };
  const requests = () => Array.from({ length: 4093 }, (_, index) => request(index));
  return {
    decide() {
      const cases = requests().map(
        (each) => [each, gather(kernel, each, caller, { deliver: false, ownId: false })] as const,
      );
      return syncRate(ROUND_MS, (index) => {
        const pair = cases[index % cases.length] as (typeof cases)[number];
        check(decide(pair[0], pair[1]));
      });
    },
    whole() {
      const cases = requests();
      return syncRate(ROUND_MS, (index) => {
        const each = cases[index % cases.length] as (typeof cases)[number];
        check(decide(each, gather(kernel, each, caller, { deliver: false, ownId: false })));
      });
    },
    close,
  };
}

export function decisions(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const standard = await prepare(dir, {});
    const [cedar, alone, whole] = await takeTurns(ROUNDS, [cedarRate(), standard.decide, standard.whole]);
    await standard.close();
    return [
      atLeastTimes("decide()", alone, "/s", ["Cedar", cedar], 10),
      atLeastTimes("decide(), with gathering its facts", whole, "/s", ["Cedar", cedar], 10),
    ];
  });
}

export function growth(): Promise<Row[]> {
  return inScratchFolder(async (dir) => {
    const standard = await prepare(dir, {});
    const rows: Row[] = [];
    for (const [name, size, times] of [
      ["1,000 rules", { rules: 1000 }, 1.2],
      ["a 10,000-vertex fence", { vertices: 10_000 }, 2],
      ["100,000 tokens", { tokens: 100_000 }, 1.2],
    ] as const) {
      const grown = await prepare(join(dir, String(rows.length)), size);
      const [before, after] = await takeTurns(ROUNDS, [standard.whole, grown.whole]);
      await grown.close();
      rows.push(atMostTimes(`a decision with ${name}`, 1e6 / after, "µs", ["standard", 1e6 / before], times));
    }
    await standard.close();
    return rows;
  });
}
