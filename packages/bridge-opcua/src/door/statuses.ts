import { BREACH_CODES } from "@sint/core";
import { DiagnosticInfo, type Request, ServiceFault, type StatusCode, StatusCodes } from "node-opcua";
import type { Refusal } from "../messages.js";

/** Part 4, 7.33: the bits of returnDiagnostics that ask about single operations. */
const OPERATION_LEVEL = 0x3e0;

const CODES: Readonly<Partial<Record<keyof typeof StatusCodes, readonly string[]>>> = {
  BadWaitingForResponse: ["APPROVAL_NEEDED"],
  BadOutOfRange: [...BREACH_CODES, "CANNOT_SLOW"],
  BadTypeMismatch: ["UNREADABLE_COMMAND"],
  BadInvalidState: [
    "ESTOP",
    "INTERLOCK",
    "STATE_STALE",
    "STOP_UNCONFIRMED",
    "ASSET_LEASED",
    "FRAME_MISMATCH",
    "AUTHORITY_ENDED",
  ],
  BadServerTooBusy: ["RATE_LIMIT", "OVERLOADED", "PERMIT_EXPIRED", "LEDGER_UNAVAILABLE"],
  BadNoCommunication: ["LINK_DOWN", "NOT_SENT"],
  BadCommunicationError: ["UNKNOWN"],
  BadOperationAbandoned: ["ABANDONED"],
  BadNodeIdUnknown: ["NO_SUCH_NODE"],
  BadWriteNotSupported: ["NOT_A_VALUE"],
};
const STATUSES = new Map(
  Object.entries(CODES).flatMap(([status, codes]) =>
    codes.map((code) => [code, Reflect.get(StatusCodes, status)] as const),
  ),
);

export const NO_SUCH_NODE: Refusal = {
  code: "NO_SUCH_NODE",
  reason: "The PLC has no such namespace, or the id is unfit",
};

export function statusOf({ code }: Refusal): StatusCode {
  return STATUSES.get(code) ?? StatusCodes.BadUserAccessDenied;
}

export function faultOf(serviceResult: StatusCode): ServiceFault {
  return new ServiceFault({ responseHeader: { serviceResult } });
}

/** The reasons in words, for a client that asks for them. */
export function diagnosticsOf(
  { requestHeader }: Request,
  refusals: readonly (Refusal | undefined)[],
): DiagnosticInfo[] {
  if (!(requestHeader.returnDiagnostics & OPERATION_LEVEL) || !refusals.some(Boolean)) return [];
  return refusals.map((each) => new DiagnosticInfo(each ? { additionalInfo: `${each.code}: ${each.reason}` } : {}));
}
