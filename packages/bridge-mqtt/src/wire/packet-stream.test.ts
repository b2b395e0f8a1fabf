import { PassThrough } from "node:stream";
import { Turns } from "@sint/bridging";
import fc from "fast-check";
import { generate } from "mqtt-packet";
import { expect, it } from "vitest";
import { faultOf } from "../agents/packet-faults.js";
import { PacketStream } from "./packet-stream.js";

const encode = (packet) => generate(packet, { protocolVersion: 5 });
const properties = { userProperties: { a: "b" }, responseTopic: "r", topicAlias: 2 };
const FRAMES = [
  {
    cmd: "connect",
    protocolVersion: 5,
    clientId: "c",
    username: "u",
    password: "p",
    will: { topic: "w", payload: "x", properties: { contentType: "t" } },
  },
  { cmd: "publish", topic: "a/b", payload: "1", qos: 2, messageId: 7, properties },
  { cmd: "pingreq" },
  { cmd: "publish", topic: "a", payload: Buffer.alloc(20_000, 1), qos: 0 },
  { cmd: "subscribe", messageId: 3, subscriptions: [{ topic: "a/#", qos: 1 }] },
  { cmd: "pubrel", messageId: 7, reasonCode: 0 },
  { cmd: "disconnect", reasonCode: 4 },
].map(encode);

/** Resolves once the stream has closed. */
function read(chunks, each = () => undefined) {
  return new Promise((resolve) => {
    const [socket, frames, faults] = [new PassThrough(), [], []];
    const stream = new PacketStream(socket, 5, 30_000, new Turns(2), {
      received(packet, frame) {
        frames.push(frame);
        each(packet, stream);
      },
      malformed: (code) => faults.push(code) && stream.end(),
      closed: () => resolve({ frames, faults }),
    });
    for (const chunk of chunks) socket.write(chunk);
    socket.end();
  });
}

it("gives the same packets in any chunking, all before the close, though it is held in between", async () => {
  const whole = Buffer.concat(FRAMES);
  const cuts = fc.array(
    fc.oneof(
      fc.nat(120),
      fc.nat(whole.length),
      fc.nat(30).map((back) => whole.length - back),
    ),
    { maxLength: 40 },
  );
  await fc.assert(
    fc.asyncProperty(cuts, fc.boolean(), async (given, holds) => {
      const ends = [...given, whole.length].sort((a, b) => a - b);
      const { frames, faults } = await read(
        ends.map((end, i) => whole.subarray(ends[i - 1] ?? 0, end)),
        (_packet, stream) => holds && setImmediate(stream.hold()),
      );
      expect([frames.map((frame) => frame.toString("hex")), faults]).toEqual([
        FRAMES.map((frame) => frame.toString("hex")),
        [],
      ]);
    }),
    { seed: 1883, numRuns: 200 },
  );
});

it("meets damaged packets with a refusal, and passes none that could not be written again", async () => {
  const damage = fc.array(fc.tuple(fc.nat(60), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...FRAMES.filter(({ length }) => length < 100)),
      damage,
      async (frame, changes) => {
        const damaged = Buffer.from(frame);
        for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
        const { faults } = await read([damaged], (packet) => {
          const fault = faultOf(packet);
          seen.add(fault ? "refused" : "passed");
          if (!fault && /publish|subscribe|pubrel/.test(packet.cmd)) encode(packet);
        });
        if (faults.length > 0) seen.add("malformed");
        expect(faults.length).toBeLessThan(2);
      },
    ),
    { seed: 1883, numRuns: 10_000 },
  );
  expect(seen).toEqual(new Set(["passed", "refused", "malformed"]));
});
