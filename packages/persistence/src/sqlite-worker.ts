import { parentPort } from "node:worker_threads";
import { SqliteDatabase } from "./sqlite-database.js";

export type Call = readonly [method: keyof SqliteDatabase | "open", ...args: unknown[]];
/** Replies come in the order of the calls. */
export type Reply = readonly [failed: false, value: unknown] | readonly [failed: true, message: string];

let database: SqliteDatabase;

parentPort?.on("message", ([method, ...args]: Call) => {
  let reply: Reply;
  try {
    if (method === "open") database = new SqliteDatabase(args[0] as string);
    reply = [false, method === "open" ? undefined : Reflect.apply(database[method], database, args)];
  } catch (thrown) {
    reply = [true, (thrown as Error).message];
  }
  parentPort?.postMessage(reply);
  if (method === "commit") database.tidy();
});
