export type { Finding } from "./probe.js";
export { Ros2Asset } from "./ros2-asset.js";
export { type Ros2Settings, ros2SettingsSchema } from "./settings.js";
