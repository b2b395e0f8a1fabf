export type { Approach, Bridge, Finding, Host, Login, Surroundings } from "./bridge.js";
export { Connections } from "./connections.js";
export { isLoopback, listenOn, urlHost } from "./listening.js";
export { Pulse, Redial } from "./reconnection.js";
export { refusalOf } from "./refusal.js";
export { type Secret, secretSchema } from "./secret.js";
export { Turns } from "./turns.js";
