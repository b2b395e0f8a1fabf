// The part of core that imports no library and no Node module, for the client.
export { loginStatement, resetStatement, retreatStatement, voteStatement } from "./statements.js";
export { generateUUIDv7 } from "./uuid.js";
