export { configureOpcua } from "./opcua-bridge.js";
