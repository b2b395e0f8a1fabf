export { MemoryStore } from "./memory-store.js";
export { SqliteStore } from "./sqlite-store.js";
export type { Block, Commit, DocumentChange, Store, TreeNode } from "./store.js";
