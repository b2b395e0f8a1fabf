import fc from "fast-check";
import { generate, parser } from "mqtt-packet";
import { expect, it } from "vitest";
import { readShort, writeShort } from "./short-packets.js";

const messageId = fc.integer({ min: 0, max: 65_535 });
const payload = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.oneof(fc.nat(200), fc.integer({ min: 16_300, max: 16_400 })).map((size) => Buffer.alloc(size, size)),
);
const properties = fc.constantFrom(
  undefined,
  {},
  { messageExpiryInterval: 0 },
  { messageExpiryInterval: 2 ** 31 },
  { contentType: "x" },
);
const packets = fc.oneof(
  fc.record({
    cmd: fc.constant("publish"),
    topic: fc.string({ unit: "grapheme" }),
    payload,
    qos: fc.nat(2),
    retain: fc.boolean(),
    dup: fc.boolean(),
    messageId,
    properties,
  }),
  fc.record({ cmd: fc.constant("puback"), messageId, reasonCode: fc.constantFrom(0, 0x10, 0x87) }),
);

it("writes and reads as mqtt-packet does, damaged packets too, or leaves a packet to it", () => {
  const counts = { written: 0, read: 0 };
  fc.assert(
    fc.property(
      packets,
      fc.constantFrom(4, 5),
      fc.array(fc.tuple(fc.nat(8), fc.nat(255)), { maxLength: 1 }),
      (packet, protocolVersion, damage) => {
        const frame = generate(packet, { protocolVersion });
        const written = writeShort(packet, protocolVersion);
        expect((written ?? frame).equals(frame)).toBe(true);
        if (written) counts.written++;

        // The length is left whole, since frames are cut by it.
        for (const [at, byte] of damage) if (at === 0 || (at > 3 && at < frame.length)) frame[at] = byte;
        const read = readShort(frame, protocolVersion);
        if (!read) return;
        let expected;
        parser({ protocolVersion })
          .on("packet", (parsed) => {
            expected = parsed;
          })
          .parse(frame);
        const shown = ({ cmd, topic, payload, qos, retain, dup, messageId, properties, reasonCode }) => [
          cmd,
          topic || "",
          payload?.toString("hex"),
          qos || 0,
          !!retain,
          !!dup,
          messageId,
          properties,
          reasonCode || 0,
        ];
        expect(shown(read)).toEqual(shown(expected));
        counts.read++;
      },
    ),
    { seed: 1883, numRuns: 3000 },
  );
  expect(Math.min(counts.written, counts.read)).toBeGreaterThan(1000);
});
