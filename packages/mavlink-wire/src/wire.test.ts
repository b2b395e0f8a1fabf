import { noVectors, readVector } from "@sint/core/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checksumOf, extend } from "./checksum.js";
import { decode, Framer, isSignedBy, packetOf, ReplayGuard, Signer, writeFrame } from "./index.js";

const EPOCH_MS = Date.UTC(2015, 0, 1);
const GCS = { version: 2, system: 255, component: 190 };
const KEY = Buffer.alloc(32, 7);
const SEED = { seed: 20_270_102 };

const framesIn = (...chunks) => framesOf(chunks);

function framesOf(chunks) {
  const frames = [];
  const framer = new Framer((frame) => frames.push(frame));
  for (const chunk of chunks) {
    framer.push(chunk);
    if (framer.waiting >= 280) throw new Error("It keeps more than a frame");
  }
  framer.flush();
  return frames;
}

const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
const hexOf = (frames) => frames.map(({ bytes }) => bytes.toString("hex"));
const command = (param1, heading = GCS, signer) =>
  writeFrame(packetOf("COMMAND_LONG", { command: 400, param1, target_system: 1 }), heading, 0, signer);

/** A frame of version 2 around any payload. */
function around(id, crcExtra, payload, flags = 0) {
  const body = Buffer.from([0xfd, payload.length, flags, 0, 0, 255, 190, id, id >> 8, id >> 16, ...payload]);
  const crc = extend(checksumOf(body, 1, body.length), crcExtra);
  return Buffer.from([...body, crc, crc >> 8]);
}

describe.skipIf(noVectors)("public data", () => {
  it("writes and reads pymavlink's twenty frames", () => {
    const { vectors, sysid, compid, seq, key, linkId, timestamp } = JSON.parse(readVector("mavlink/frames.json"));
    expect(vectors).toHaveLength(20);
    for (const { name, mode, fields: given, hex } of vectors) {
      const fields = Object.fromEntries(
        Object.entries(given).map(([field, value]) => [field, value === "NaN" ? null : value]),
      );
      const signer =
        mode === "signed" ? new Signer(Buffer.from(key, "hex"), linkId, () => EPOCH_MS + timestamp / 100) : undefined;
      const heading = { version: mode === "v1" ? 1 : 2, system: sysid, component: compid };
      expect(writeFrame(packetOf(name, fields), heading, seq, signer).toString("hex"), `${name} ${mode}`).toBe(hex);
      const [frame] = framesIn(Buffer.from(hex, "hex"));
      expect(decode(frame.definition, frame.payload)).toMatchObject(fields);
      expect([frame.definition.name, isSignedBy(frame, Buffer.from(key, "hex"))]).toEqual([name, mode === "signed"]);
    }
  });

  it("reads all 23,894 frames of a flight, in any chunking", () => {
    const log = readVector("mavlink/vtol.tlog", null);
    const wanted = [];
    for (let at = 8; at < log.length; at += log[at + 1] + 16) wanted.push(log.subarray(at, at + log[at + 1] + 8));
    expect(wanted).toHaveLength(23_894);
    const expected = wanted.map((bytes) => bytes.toString("hex")).join();
    for (const size of [1, 2, 7, 64, 279, 1000, log.length]) {
      expect(hexOf(framesOf(cut(Buffer.concat(wanted), size))).join() === expected, `chunks of ${size}`).toBe(true);
      // The log's own timestamps lie between its frames, and hold false starts.
      expect(hexOf(framesOf(cut(log, size))).join() === expected, `the log in chunks of ${size}`).toBe(true);
    }
    const fields = framesIn(log)
      .filter(({ id }) => id === 33)
      .map(({ definition, payload }) => decode(definition, payload));
    expect(Math.round(Math.max(...fields.map(({ relative_alt }) => relative_alt)) / 1000)).toBe(63);
  });
});

describe("a frame", () => {
  it("reads the same trimmed, untrimmed, and with bytes past the known fields", () => {
    const { id, crcExtra, payload, definition } = packetOf("COMMAND_LONG", { command: 22, param7: 10 });
    const forms = [payload.subarray(0, 29), payload, Buffer.concat([payload, Buffer.from([1, 2, 3])])];
    const read = framesIn(...forms.map((each) => around(id, crcExtra, each))).map((frame) =>
      decode(definition, frame.payload),
    );
    expect(read).toEqual(Array(3).fill(expect.objectContaining({ command: 22, param7: 10, target_system: 0 })));
  });

  it("is found behind a false start, a bad checksum, an unknown flag and a start that never ends", () => {
    const [good, damaged, { id, crcExtra, payload }] = [command(1), command(2), packetOf("HEARTBEAT", {})];
    damaged[12] ^= 1;
    for (const before of [
      Buffer.from([0xfd]),
      Buffer.from([0xfe, 9]),
      damaged,
      around(id, crcExtra, payload, 2),
      Buffer.from([0xfd, 255, 0, 0, 0, 1, 1, 0, 0, 0]),
    ])
      expect(hexOf(framesIn(before, good))).toEqual([good.toString("hex")]);
  });

  it("of an unknown id can be written again, signed, with the checksum that its own dialect expects", () => {
    const [unknown] = framesIn(around(60_000, 123, [1, 2, 3]));
    const [signed] = framesIn(writeFrame(unknown, unknown, 0, new Signer(KEY)));
    expect([signed.definition, signed.crcExtra, [...signed.payload], isSignedBy(signed, KEY)]).toEqual([
      undefined,
      123,
      [1, 2, 3],
      true,
    ]);
  });

  it("is written in version 2 where version 1 would lose an extension", () => {
    const versionOf = (mission_type) =>
      framesIn(writeFrame(packetOf("MISSION_COUNT", { count: 1, mission_type }), { ...GCS, version: 1 }, 0))[0].version;
    expect([versionOf(0), versionOf(1)]).toEqual([1, 2]);
  });
});

describe("signing", () => {
  it("never repeats a timestamp, though the clock stands still or steps back", () => {
    const times = [1000, 1000, 0];
    const signer = new Signer(KEY, 0, () => Date.UTC(2030, 0) + times.shift());
    const guard = new ReplayGuard();
    const frames = framesIn(...[1, 2, 3].map((each) => command(each, GCS, signer)));
    expect([...frames, ...frames].map((frame) => guard.isFresh(frame, Date.UTC(2030, 0)))).toEqual([
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
  });

  it("takes a new stream that is up to 60 s old, and forgets none that could be played again", () => {
    const nowMs = Date.UTC(2030, 0);
    const guard = new ReplayGuard();
    const from = (stream, ageMs) =>
      framesIn(command(1, { ...GCS, component: stream & 0xff }, new Signer(KEY, stream >> 8, () => nowMs - ageMs)))[0];
    expect([from(0, 60_001), from(0, 60_000)].map((frame) => guard.isFresh(frame, nowMs))).toEqual([false, true]);
    const taken = Array.from({ length: 2000 }, (_, i) => from(i + 1, 0)).filter((frame) => guard.isFresh(frame, nowMs));
    expect([taken.length, taken.some((frame) => guard.isFresh(frame, nowMs))]).toEqual([1023, false]);
  });
});

describe("seeded fuzzing", () => {
  const starts = fc
    .array(fc.oneof(fc.constantFrom(0xfd, 0xfe, 0, 1), fc.integer({ min: 0, max: 255 })), {
      maxLength: 700,
      size: "max",
    })
    .map((bytes) => Buffer.from(bytes));

  it("finds the same frames in random bytes however they are cut, and can decode each", () => {
    fc.assert(
      fc.property(starts, fc.integer({ min: 1, max: 300 }), (bytes, size) => {
        const frames = framesIn(bytes);
        for (const { definition, payload } of frames) if (definition) decode(definition, payload);
        expect(hexOf(framesOf(cut(bytes, size)))).toEqual(hexOf(frames));
      }),
      { ...SEED, numRuns: 5000 },
    );
  });

  it("takes no damaged frame for a known message, and loses no whole one behind it", () => {
    const damage = fc.record({
      at: fc.nat(),
      mask: fc.integer({ min: 1, max: 255 }),
      isCut: fc.boolean(),
      version: fc.constantFrom(1, 2),
    });
    fc.assert(
      fc.property(fc.array(damage, { minLength: 1, maxLength: 8 }), (damages) => {
        const whole = damages.map((_, index) => command(100 + index));
        const stream = damages.flatMap(({ at, mask, isCut, version }, index) => {
          const frame = command(1, { ...GCS, version });
          // The protocol's own limit: one changed id in 256 has a checksum byte that makes up for the change.
          const isId = at % frame.length === (version === 1 ? 5 : 7);
          frame[isId ? 2 : at % frame.length] ^= mask;
          return [isCut ? frame.subarray(0, at % frame.length) : frame, whole[index]];
        });
        expect(hexOf(framesIn(...stream).filter(({ definition }) => definition))).toEqual(
          whole.map((each) => each.toString("hex")),
        );
      }),
      { ...SEED, numRuns: 5000 },
    );
  });
});
