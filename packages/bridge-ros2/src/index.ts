export { configureRos2 } from "./ros2-bridge.js";
