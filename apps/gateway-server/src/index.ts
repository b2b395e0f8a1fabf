export { tuneCollector } from "./collector.js";
export { readJson, readKeyId, readSigningKey, readText, readWith, readYaml, type WrittenFile } from "./config/files.js";
export { bridgeOf, type Config, loadConfig, loadListen, type ScopeConfig } from "./config/load.js";
export { loadPlugins } from "./config/plugins.js";
export { configJsonSchema } from "./config/schema.js";
export { createLog } from "./log.js";
export { ROUTES } from "./routes/registry.js";
export { type RunningServer, startServer, urlOf } from "./server.js";
