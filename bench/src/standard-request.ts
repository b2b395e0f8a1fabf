import { generateUUIDv7, type Point, type PolicyDecision, type SintRequest, type Token } from "@sint/core";
import { delegateToken, issueToken, SigningKey, type TokenDraft } from "@sint/gate-capability-tokens";
import { must, seededRandom } from "./measure.js";

export const SCOPE = "bench";
const CENTRE_M = 2;

/** A star of ten arms around the rover's start, 12 m to its tips and 6 m to its notches, drawn with any number of vertices. */
export function starFence(vertices: number): Point[] {
  const corner = (index: number): Point => {
    const [angle, radiusM] = [(Math.PI * index) / 10, index % 2 ? 6 : 12];
    return [CENTRE_M + radiusM * Math.cos(angle), CENTRE_M + radiusM * Math.sin(angle)];
  };
  const random = seededRandom(7);
  return Array.from({ length: vertices }, (_, i) => {
    const along = (20 * i) / vertices;
    const [from, to, part] = [corner(Math.floor(along)), corner(Math.floor(along) + 1), along % 1];
    // A surveyed edge is not straight.
    const jitter = () => (part === 0 ? 0 : (random() - 0.5) * 0.002);
    return [from[0] + part * (to[0] - from[0]) + jitter(), from[1] + part * (to[1] - from[1]) + jitter()];
  });
}

export function draftFor(resource: string, vertices = 20): TokenDraft {
  return {
    expiresIn: "8h",
    grants: [{ resource, actions: ["publish"] }],
    constraints: {
      maxVelocityMps: 2,
      maxAngularVelocityRadps: 1,
      geofence: { frame: "map", include: [{ polygon: starFence(vertices) }] },
    },
  };
}

/** Three tokens, each narrower than the last. The third is the agent's. */
export function chainOfThree(root: SigningKey, agent: SigningKey, draft: TokenDraft): [Token, Token, Token] {
  const [site, team] = [SigningKey.generate(), SigningKey.generate()];
  const first = must(issueToken(draft, { scope: SCOPE, key: root, subject: site.id }));
  const second = must(delegateToken(first, { constraints: { maxVelocityMps: 1 } }, { key: site, subject: team.id }));
  return [
    first,
    second,
    must(delegateToken(second, { constraints: { maxVelocityMps: 0.5 } }, { key: team, subject: agent.id })),
  ];
}

const random = seededRandom(1);

/** Lawful velocities at full precision, as a controller gives them. */
export const TWISTS = Array.from({ length: 1021 }, () => ({
  linear: { x: random() - 0.5, y: 0, z: 0 },
  angular: { x: 0, y: 0, z: 2 * random() - 1 },
}));

export function standardRequest(index: number, agentId: string, tokenId: string, resource: string): SintRequest {
  return {
    requestId: generateUUIDv7(),
    agentId,
    tokenId,
    resource,
    action: "publish",
    params: TWISTS[index % TWISTS.length],
  };
}

/** False for a command that a stall of this machine made too late. Any other refusal means that the row is wrong. */
export function expectPassed({ action, denial }: PolicyDecision): boolean {
  if (action === "allow" || action === "transform") return true;
  if (denial?.policyViolated === "PERMIT_EXPIRED" || denial?.policyViolated === "AUTHORITY_ENDED") return false;
  throw new Error(`A lawful command got ${action}: ${denial?.reason}`);
}
