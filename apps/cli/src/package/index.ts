export * from "./client.js";
export * from "./kernel.js";
