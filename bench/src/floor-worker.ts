import { parentPort, workerData } from "node:worker_threads";
import { DatabaseSync } from "@photostructure/sqlite";

const database = new DatabaseSync(workerData);
database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
database.exec("CREATE TABLE records (text TEXT)");
const insert = database.prepare("INSERT INTO records VALUES (?)");

// A statement does not keep its database from being collected, so this does.
parentPort?.on("close", () => database.close());

parentPort?.on("message", (text: string) => {
  insert.run(text);
  parentPort?.postMessage(0);
});
