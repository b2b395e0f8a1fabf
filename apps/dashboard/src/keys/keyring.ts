import type { SealedKey } from "@sint/client";
import { createStore, del, set, values } from "idb-keyval";

export interface HeldKey extends SealedKey {
  /** What this browser calls it. */
  readonly label: string;
}

const store = createStore("sint", "keys");

/** The keys in this browser. It can sign with them, and no script can read them. */
export const keyring = {
  list: async (): Promise<HeldKey[]> => (await values<HeldKey>(store)).sort((a, b) => a.label.localeCompare(b.label)),
  async add(key: HeldKey): Promise<void> {
    await set(key.id, key, store);
    // Or else the browser may clear it when the disk runs short, and it cannot be made again.
    void navigator.storage.persist();
  },
  remove: (id: string): Promise<void> => del(id, store),
};
