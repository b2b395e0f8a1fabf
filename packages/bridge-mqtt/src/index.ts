export { configureMqtt } from "./mqtt-bridge.js";
