import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { type Block, type Commit, misplaced, takeBlocks } from "./store.js";

const FORMAT_VERSION = 1;
/** "SINT" */
const APPLICATION_ID = 0x53494e54;

/**
 * A fold takes as long as the text that it copies, and makes the next commit sync twice. So small commits count for little
 * beside their text, and fewer than one in a thousand follows a fold.
 */
const COMMIT_OVERHEAD_BYTES = 160;
const FOLD_AFTER_BYTES = 512 << 10;

interface ScopeTables {
  size: number;
  readonly insertBlock: StatementSyncInstance;
  readonly blocksFrom: StatementSyncInstance;
}

/** The synchronous side of the SQLite store. It runs on a worker, and its methods throw what SQLite throws. */
export class SqliteDatabase {
  readonly #db: DatabaseSyncInstance;
  readonly #scopes = new Map<string, ScopeTables>();
  readonly #statements = new Map<string, StatementSyncInstance>();
  #loggedBytes = 0;

  constructor(path: string) {
    this.#db = new DatabaseSync(path);
    try {
      this.#claim();
    } catch (thrown) {
      this.#db.close();
      throw thrown;
    }
  }

  #claim(): void {
    // The exclusive lock keeps a second gateway out, and the system drops it when this process dies.
    this.#db.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    const version = this.#value("PRAGMA user_version");
    const empty = this.#value("SELECT count(*) FROM sqlite_schema") === 0;
    if (!empty && this.#value("PRAGMA application_id") !== APPLICATION_ID) throw new Error("it is not a SINT store");
    if (!empty && version !== FORMAT_VERSION) throw new Error(`its format ${version} needs a newer SINT`);
    this.#db.exec("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 4096");
    this.#transaction(() => {
      if (!empty) return;
      this.#db.exec(`
        PRAGMA application_id = ${APPLICATION_ID};
        PRAGMA user_version = ${FORMAT_VERSION};
        CREATE TABLE nodes (
          scope TEXT, level INTEGER, position INTEGER, hash TEXT NOT NULL, PRIMARY KEY (scope, level, position)
        ) WITHOUT ROWID;
        CREATE TABLE documents (scope TEXT, kind TEXT, id TEXT, json TEXT NOT NULL, UNIQUE (scope, kind, id));`);
    });
  }

  /** Each scope's blocks have a table of their own, keyed by rowid, so that a commit appends to a single b-tree. */
  #tables(scope: string): ScopeTables {
    const known = this.#scopes.get(scope);
    if (known) return known;
    const table = identifier(`ledger:${scope}`);
    const guards = ["UPDATE", "DELETE"].map(
      (verb) => `CREATE TRIGGER IF NOT EXISTS ${identifier(`no ${verb}:${scope}`)} BEFORE ${verb} ON ${table}
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;`,
    );
    this.#db.exec(`CREATE TABLE IF NOT EXISTS ${table} (
      end_seq INTEGER PRIMARY KEY, count INTEGER NOT NULL, text TEXT NOT NULL); ${guards.join("")}`);
    const tables = {
      size: Number(this.#value(`SELECT max(end_seq) FROM ${table}`)),
      insertBlock: this.#db.prepare(`INSERT INTO ${table} VALUES (?, ?, ?)`),
      blocksFrom: this.#db.prepare(
        `SELECT end_seq - count AS firstSeq, count, text FROM ${table} WHERE end_seq > ? ORDER BY end_seq LIMIT ?`,
      ),
    };
    this.#scopes.set(scope, tables);
    return tables;
  }

  commit(scope: string, { firstSeq, count, text, nodes, documents }: Commit): void {
    const tables = this.#tables(scope);
    if (firstSeq !== tables.size) {
      if (this.readBlocks(scope, firstSeq, 1)[0]?.text === text) return;
      throw new Error(misplaced(firstSeq, tables.size));
    }
    const insertBlock = () => tables.insertBlock.run(firstSeq + count, count, text);
    try {
      if (nodes.length + documents.length === 0) insertBlock();
      else {
        this.#transaction(() => {
          insertBlock();
          for (const node of nodes) this.#prepared("INSERT INTO nodes VALUES (?, ?, ?, ?)").run(scope, ...node);
          for (const [kind, id, json] of documents) this.#putDocument(scope, kind, id, json);
        });
      }
    } catch (thrown) {
      // Whether it landed is for the file to say.
      this.#scopes.delete(scope);
      throw thrown;
    }
    tables.size += count;
    this.#loggedBytes += text.length + COMMIT_OVERHEAD_BYTES;
  }

  /**
   * Folds the write-ahead log into the database, in small steps between commits. Left alone, SQLite does that in large
   * steps inside a commit, which then waits for it.
   */
  tidy(): void {
    if (this.#loggedBytes < FOLD_AFTER_BYTES) return;
    this.#loggedBytes = 0;
    try {
      this.#prepared("PRAGMA wal_checkpoint(PASSIVE)").all();
    } catch {
      // The records are safe in the log. If the disk is full, a commit will say so.
    }
  }

  #putDocument(scope: string, kind: string, id: string, json: string | null): void {
    if (json === null) {
      this.#prepared("DELETE FROM documents WHERE scope = ? AND kind = ? AND id = ?").run(scope, kind, id);
      return;
    }
    const upsert = "INSERT INTO documents VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json";
    this.#prepared(upsert).run(scope, kind, id, json);
  }

  size(scope: string): number {
    return this.#tables(scope).size;
  }

  readBlocks(scope: string, fromSeq: number, count: number): Block[] {
    const rows = this.#tables(scope).blocksFrom.iterate(fromSeq, count) as Iterable<Block>;
    return takeBlocks(rows, fromSeq + count).map((row) => ({ ...row }));
  }

  readNode(scope: string, level: number, index: number): string | undefined {
    const select = "SELECT hash FROM nodes WHERE scope = ? AND level = ? AND position = ?";
    return this.#prepared(select).get(scope, level, index)?.hash;
  }

  readDocuments(scope: string, kind: string): [string, string][] {
    const select = "SELECT id, json FROM documents WHERE scope = ? AND kind = ? ORDER BY rowid";
    return this.#prepared(select)
      .all(scope, kind)
      .map(({ id, json }) => [id, json]);
  }

  close(): void {
    this.#db.close();
  }

  #transaction(work: () => void): void {
    this.#db.exec("BEGIN EXCLUSIVE");
    try {
      work();
      this.#db.exec("COMMIT");
    } finally {
      if (this.#db.isTransaction) this.#db.exec("ROLLBACK");
    }
  }

  #prepared(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #value(sql: string): unknown {
    return Object.values(this.#db.prepare(sql).all()[0])[0];
  }
}

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
