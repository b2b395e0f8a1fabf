import { approvalSchema, leaseSchema, ok, proposalSchema, queueSchema, tighteningSchema, voteSchema } from "@sint/core";
import { z } from "zod";
import { type Route, route } from "./route.js";

export const approvalRoutes: Route[] = [
  route(
    { method: "GET", path: "/v1/approvals", summary: "The approvals that wait", response: z.array(approvalSchema) },
    ({ gateway, caller }) => ok(gateway.approvals.list(caller)),
  ),
  route(
    {
      method: "GET",
      path: "/v1/queue",
      summary: "How many approvals wait, and the oldest in brief",
      response: queueSchema,
    },
    ({ gateway, caller }) => ok(gateway.approvals.queue(caller)),
  ),
  route(
    {
      method: "POST",
      path: "/v1/approvals",
      summary: "Propose a lease ahead of time; a vote then grants it",
      body: proposalSchema,
      maxBodyBytes: 1 << 20,
      response: approvalSchema,
    },
    ({ gateway, caller }, { body }) => gateway.approvals.propose(caller, body),
  ),
  route(
    {
      method: "GET",
      path: "/v1/approvals/:id",
      summary: "One approval, waiting or lately ended",
      response: approvalSchema,
    },
    ({ gateway, caller }, { param }) => gateway.approvals.get(caller, param),
  ),
  route(
    {
      method: "POST",
      path: "/v1/approvals/:id/terms",
      summary: "Tighten an approval's terms, which clears its votes",
      body: tighteningSchema,
      response: approvalSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.approvals.tighten(caller, param, body),
  ),
  route(
    {
      method: "POST",
      path: "/v1/approvals/:id/votes",
      summary: "Cast a signed vote",
      body: voteSchema,
      response: approvalSchema,
    },
    ({ gateway, caller }, { param, body }) => gateway.approvals.vote(caller, param, body),
  ),
  route(
    { method: "GET", path: "/v1/leases", summary: "The live leases", response: z.array(leaseSchema) },
    ({ gateway, caller }) => ok(gateway.leases.list(caller)),
  ),
  route(
    {
      method: "DELETE",
      path: "/v1/leases/:id",
      urgent: true,
      summary: "End a lease, and stop what it moves",
      response: leaseSchema,
    },
    ({ gateway, caller }, { param }) => gateway.leases.release(caller, param),
  ),
];
