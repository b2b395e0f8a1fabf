import { enrolmentStatement, generateUUIDv7, resetStatement, voteStatement } from "@sint/core";
import { SigningKey } from "@sint/gate-capability-tokens";
import { vi } from "vitest";
import { scratchFolder } from "./shell.fixture.js";
import { Scope, writeSite } from "./site.fixture.js";

/** Two scopes with the same asset names, resources and words. One agent's key holds a token in both. */
export async function twoScopes(cleanUp) {
  const [dir, shared] = [scratchFolder(cleanUp), SigningKey.generate()];
  const scopes = ["alpha", "beta"].map((name) => new Scope(name));
  for (const [index, scope] of scopes.entries()) {
    await scope.startRover({}, cleanUp);
    scope.keys.other = shared;
    scope.rover.body.x = [3.31, 7.72][index];
  }
  writeSite(
    dir,
    scopes.map((scope) => [scope, scope.section()]),
  );
  return { dir, scopes };
}

/** Gives a scope one of everything. Its `markers` are all the words by which anything of it could be known. */
export async function populate(scope) {
  await scope.ready();
  const [operator, agent, word] = [scope.as("op1"), scope.as("agent"), `marker-${scope.name}`];
  scope.token = await scope.issue();
  scope.sharedToken = await scope.issue({ subject: "other" });
  await scope.as("sensor").assets.report("cart", { position: { frame: word, x: 1, y: 1 } });
  scope.keys.enrolled = SigningKey.generate();
  await scope.as("root").operators.enrol(scope.keys.enrolled.id, word, { isNewPerson: true });
  const credential = await agent.credentials.create(scope.token.id);
  const [lease] = await scope.lease({ assets: ["rover"], durationMs: 3_600_000 });
  const { latch } = await operator.estop.raise("cart", word);
  await operator.estop.reset(latch);
  const { requestId } = await scope.note(word);
  await agent.actions.report(requestId, { status: "done", detail: word });
  const { approvalId } = (await scope.drive(0.1, { physicalContext: { humanDetected: true } })).escalation;
  const { cursor } = await firstEvent(operator);
  const { latch: standing } = await operator.estop.raise("cart", word);
  // Until a stop is confirmed its event is repeated, and the scope would never be still enough to compare.
  await vi.waitUntil(async () => {
    await scope.as("sensor").assets.report("cart", { speed: { linearMps: 0 } });
    return (await operator.assets.get("cart")).stop.status === "confirmed";
  }, 10_000);
  const seq = (await scope.records({ type: "decision" })).find((record) => record.requestId === requestId).seq;

  scope.word = word;
  scope.ids = {
    tokenId: scope.token.id,
    agentId: scope.keys.agent.id,
    operatorKey: scope.keys.enrolled.id,
    username: credential.username,
    leaseId: lease.id,
    latchId: standing.id,
    requestId,
    approvalId,
    cursor,
  };
  Object.assign(scope, { credential, seq, latch: standing, approval: await operator.approvals.get(approvalId) });
  const ownKeys = Object.entries(scope.keys)
    .filter(([name]) => name !== "other")
    .map(([, key]) => key.id);
  scope.markers = [
    word,
    `"${scope.name}"`,
    `/${scope.name}`,
    // With its comma, so that no timestamp can spell it by chance.
    `${scope.rover.body.x},`,
    scope.sharedToken.id,
    cursor.split("-")[0],
    ...ownKeys,
    ...Object.values(scope.ids),
  ];
}

async function firstEvent(client) {
  for await (const event of client.events()) return event;
}

/** Ids of the right shape that name nothing anywhere. */
export function nowhere() {
  const ids = Object.fromEntries(
    ["tokenId", "leaseId", "latchId", "requestId", "approvalId"].map((name) => [name, generateUUIDv7()]),
  );
  return {
    ids: {
      ...ids,
      agentId: SigningKey.generate().id,
      operatorKey: SigningKey.generate().id,
      username: "sint-0123456789abcdef",
      cursor: "0123456789ab-1",
    },
  };
}

/** What an operator of `own` would sign to act on a thing of `of`. */
export const signedVote = (own, of) => ({
  approve: true,
  signature: own.keys.op1.sign(voteStatement(of.approval ?? own.approval, true)),
});
export function signedEnrolment(own, of) {
  const enrolment = { id: generateUUIDv7(), key: SigningKey.generate().id, name: "new", isNewPerson: true };
  return { ...enrolment, signature: own.keys.root.sign(enrolmentStatement(of.name ?? "nowhere", enrolment)) };
}
export const signedReset = (own, of) => ({
  latchId: of.ids.latchId,
  signature: own.keys.op1.sign(resetStatement(of.latch ?? own.latch)),
});

/** The raw answer to a request: all of it, or of an event stream what comes before the first pause. */
export async function rawAnswer(scope, key, method, path, body) {
  const headers = { authorization: `Bearer ${await scope.as(key).bearer()}` };
  const response = await fetch(scope.url + path, { method, headers, body: body && JSON.stringify(body) });
  let text = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (/"type":"(ready|gap)"/.test(text)) break;
  }
  return { status: response.status, text };
}
