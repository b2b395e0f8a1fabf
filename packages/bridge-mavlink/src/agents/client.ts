import type { Execution } from "@sint/core";
import type { BoundCaller, PolicyGateway } from "@sint/gate-policy-gateway";
import type { Fields } from "@sint/mavlink-wire";
import type { Vehicle } from "../vehicle/vehicle.js";
import type { Message } from "./translate.js";

/** One client under one credential. */
export interface Client {
  readonly gateway: PolicyGateway;
  /** Whom its credential speaks for now. With nobody, its session has ended. */
  caller(): BoundCaller | undefined;
  /** Puts a message to the gateway, and tells the client why if it does not pass. Undefined if the session has ended. */
  forward(vehicle: Vehicle, message: Message): Promise<Execution | undefined>;
  /** Sends the client a message in the vehicle's name. */
  answer(vehicle: Vehicle, name: string, fields: Fields, component?: number): void;
}
