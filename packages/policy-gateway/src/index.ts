export { type BreakerState, CircuitBreaker } from "./authority/circuit-breaker.js";
export type { AssetLink, AssetPort, BridgedAsset, Delivery, Permit, Timing } from "./bridge.js";
export type { BoundCaller, Caller } from "./caller.js";
export { decide, type Verdict } from "./decision/decide.js";
export type { Facts } from "./decision/facts.js";
export { gather } from "./decision/gather.js";
export { type GatewayOptions, openKernel, PolicyGateway } from "./gateway.js";
export type { PluginContext, PluginVerdict, PolicyPlugin } from "./plugin.js";
export { type Bridges, Policy } from "./policy/policy.js";
