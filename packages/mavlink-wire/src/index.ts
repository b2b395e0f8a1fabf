export { commandId, commandName, type Definition, definitionOf } from "./definitions.js";
export { type Frame, type Heading, type Packet, packetOf, writeFrame } from "./frame.js";
export { Framer } from "./framer.js";
export { decode, encode, type Fields, type Value } from "./payload.js";
export { isSignedBy, ReplayGuard, Signer, signedAtMs } from "./signing.js";
