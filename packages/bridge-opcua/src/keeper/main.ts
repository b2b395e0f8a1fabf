// The process that holds SINT's own sessions with one PLC. No agent can reach it.
import { joinKernel } from "@sint/bridging";
import type { FromKeeper, ToKeeper } from "../messages.js";
import { Keeper } from "./keeper.js";

let keeper: Keeper | undefined;

const tell: (message: FromKeeper) => void = joinKernel<ToKeeper, FromKeeper>({
  heard(message) {
    if (message.type === "plan") keeper = new Keeper(message.plan, tell);
    else if (message.type === "job") void keeper?.job(message);
    else if (message.type === "safe") keeper?.makeSafe(message);
    else keeper?.beat();
  },
  silent: () => void keeper?.halt(),
  gone: async () => keeper?.close(),
});
