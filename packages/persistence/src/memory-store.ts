import { fail, ok, type Result, type Scope } from "@sint/core";
import { type Block, type Commit, misplaced, type Store, takeBlocks } from "./store.js";

interface Contents {
  /** For each record, the block that holds it. */
  readonly blockOf: Block[];
  readonly nodes: Map<string, string>;
  readonly documents: Map<string, Map<string, string>>;
  latches?: string;
}

/** For tests and embedding. Nothing outlives the process. */
export class MemoryStore implements Store {
  readonly #scopes = new Map<Scope, Contents>();

  #of(scope: Scope): Contents {
    const contents = this.#scopes.get(scope) ?? { blockOf: [], nodes: new Map(), documents: new Map() };
    this.#scopes.set(scope, contents);
    return contents;
  }

  async commit(scope: Scope, { firstSeq, count, text, nodes, documents }: Commit): Promise<Result<void>> {
    const contents = this.#of(scope);
    const size = contents.blockOf.length;
    if (firstSeq !== size) {
      return contents.blockOf[firstSeq]?.text === text ? ok(undefined) : fail("UNAVAILABLE", misplaced(firstSeq, size));
    }
    const block = { firstSeq, count, text };
    for (let i = 0; i < count; i++) contents.blockOf.push(block);
    for (const [level, index, hash] of nodes) contents.nodes.set(`${level}/${index}`, hash);
    for (const [kind, id, json] of documents) {
      const ofKind = contents.documents.get(kind) ?? new Map<string, string>();
      contents.documents.set(kind, ofKind);
      if (json === null) ofKind.delete(id);
      else ofKind.set(id, json);
    }
    return ok(undefined);
  }

  async size(scope: Scope): Promise<Result<number>> {
    return ok(this.#of(scope).blockOf.length);
  }

  async readBlocks(scope: Scope, fromSeq: number, count: number): Promise<Result<Block[]>> {
    const { blockOf } = this.#of(scope);
    function* following(): Generator<Block> {
      for (let block = blockOf[fromSeq]; block; block = blockOf[block.firstSeq + block.count]) yield block;
    }
    return ok(takeBlocks(following(), fromSeq + count));
  }

  async readNode(scope: Scope, level: number, index: number): Promise<Result<string | undefined>> {
    return ok(this.#of(scope).nodes.get(`${level}/${index}`));
  }

  async readDocuments(scope: Scope, kind: string): Promise<Result<[string, string][]>> {
    return ok([...(this.#of(scope).documents.get(kind) ?? [])]);
  }

  async readLatches(scope: Scope): Promise<Result<string | undefined>> {
    return ok(this.#of(scope).latches);
  }

  async writeLatches(scope: Scope, text: string): Promise<Result<void>> {
    this.#of(scope).latches = text;
    return ok(undefined);
  }

  async close(): Promise<void> {}
}
