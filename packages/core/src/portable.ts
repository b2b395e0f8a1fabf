// The part of core that imports no library and no Node module, for the client and the dashboard.
export { inert } from "./inert.js";
export { BODY_FRAME, QUANTITIES } from "./reading.js";
export { enrolmentStatement, loginStatement, resetStatement, retreatStatement, voteStatement } from "./statements.js";
export { generateUUIDv7 } from "./uuid.js";
