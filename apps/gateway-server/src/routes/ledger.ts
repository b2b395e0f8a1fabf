import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import {
  consistencyProofSchema,
  err,
  inclusionProofSchema,
  isErr,
  ledgerPageSchema,
  ledgerQuerySchema,
  ok,
  type Result,
} from "@sint/core";
import { z } from "zod";
import { count, type Route, route, Stream } from "./route.js";

/** A failure half-way breaks the connection, so that no client takes part of an export for all of it. */
async function* orBreak(texts: AsyncIterable<Result<string>>): AsyncGenerator<string> {
  for await (const text of texts) {
    if (isErr(text)) throw new Error(text.failure.message);
    yield text.success;
  }
}

export const ledgerRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/v1/ledger",
      summary: "A page of records",
      query: ledgerQuerySchema,
      response: ledgerPageSchema,
    },
    ({ gateway, caller }, { query }) => gateway.records.query(caller, query),
  ),
  route(
    {
      method: "GET",
      path: "/v1/ledger/export",
      summary: "Every record as stored, ending with a seal",
      mediaType: "application/jsonl",
    },
    async ({ gateway, caller }) => {
      const texts = await gateway.records.export(caller);
      if (isErr(texts)) return err(texts.failure);
      const source = Readable.from(orBreak(texts.success), { highWaterMark: 1 });
      return ok(new Stream((response) => void pipeline(source, response).catch(() => undefined)));
    },
  ),
  route(
    {
      method: "POST",
      path: "/v1/ledger/checkpoint",
      summary: "A signed checkpoint, to keep elsewhere",
      response: z.strictObject({ size: z.int(), checkpoint: z.string() }),
    },
    ({ gateway }) => gateway.records.checkpoint(),
  ),
  route(
    {
      method: "GET",
      path: "/v1/ledger/inclusion",
      summary: "Proof that a record is in the ledger",
      query: z.strictObject({ seq: count }),
      response: inclusionProofSchema,
    },
    ({ gateway, caller }, { query }) => gateway.records.proveInclusion(caller, query.seq),
  ),
  route(
    {
      method: "GET",
      path: "/v1/ledger/consistency",
      summary: "Proof that the ledger has only grown since it had this many records",
      query: z.strictObject({ from: count }),
      response: consistencyProofSchema,
    },
    ({ gateway }, { query }) => gateway.records.proveConsistency(query.from),
  ),
];
