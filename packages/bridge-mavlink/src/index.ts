export { configureMavlink } from "./mavlink-bridge.js";
