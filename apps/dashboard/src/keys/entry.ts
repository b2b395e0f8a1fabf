import { generateSealedKey, type SintError, sealKey, signerOf } from "@sint/client";
import type { Identity } from "@sint/core";
import { clientFor, Session } from "../live/session.js";
import { Signal } from "../live/signal.js";
import { type HeldKey, keyring } from "./keyring.js";

const RETRY_MS = 1000;
const MAX_KEY_BYTES = 16_384;
const CHOSEN = "sint key";

export interface Standing {
  /** Undefined until the keyring has been read. */
  readonly keys: readonly HeldKey[] | undefined;
  /** The key that is waiting to be let in. The session of the one before it goes on meanwhile, with its e-stop. */
  readonly trying: { readonly key: HeldKey; readonly isUnknown: boolean; readonly failure?: string } | undefined;
  readonly session: Session | undefined;
  readonly failure: string | undefined;
}

/** Which key this tab works as, and its way in. */
class Entry extends Signal<Standing> {
  #attempt = 0;

  constructor() {
    super({ keys: undefined, trying: undefined, session: undefined, failure: undefined });
  }

  async start(): Promise<void> {
    addEventListener("hashchange", () => void this.#followLink());
    try {
      if (!isSecureContext)
        throw new Error("Browsers keep keys only for a page on HTTPS or on this machine's own address");
      if (await this.#followLink()) return;
      const keys = await this.#reread();
      const id = sessionStorage.getItem(CHOSEN) ?? localStorage.getItem(CHOSEN);
      const key = keys.find((each) => each.id === id) ?? keys[0];
      if (key) void this.use(key);
    } catch (thrown) {
      this.#update({ keys: [], failure: (thrown as Error).message });
    }
  }

  /** The demo's link. Anyone can send a link, so only keys that the gateway knows already are taken from it. */
  async #followLink(): Promise<boolean> {
    const query = /^#\/login\?(.*)$/.exec(location.hash)?.[1];
    if (query === undefined) return false;
    location.replace("#/approvals");
    const known: HeldKey[] = [];
    for (const [label, pem] of [...new URLSearchParams(query)].slice(0, 8)) {
      const key = await sealKey(pem).catch(() => undefined);
      const me =
        key &&
        (await clientFor(signerOf(key))
          .me()
          .catch(() => undefined));
      if (key && me?.roles.includes("operator")) known.push({ ...key, label: label.slice(0, 64) });
    }
    for (const key of known) await keyring.add(key);
    await this.#reread();
    if (known[0]) void this.use(known[0]);
    else this.#update({ failure: "The link holds no key of this gateway's operators" });
    return known.length > 0;
  }

  async create(label: string): Promise<void> {
    await this.#keep({ ...(await generateSealedKey()), label });
  }

  async import(file: File): Promise<void> {
    const text = file.size <= MAX_KEY_BYTES ? await file.text() : "";
    const key = await sealKey(text).catch(() => {
      const hint = text.includes("PUBLIC KEY")
        ? "is a public key; choose the .key file"
        : "is no unencrypted Ed25519 key in PEM";
      throw new Error(`${file.name} ${hint}`);
    });
    await this.#keep({ ...key, label: file.name.replace(/\.\w+$/, "") });
  }

  async #keep(key: HeldKey): Promise<void> {
    await keyring.add(key);
    await this.#reread();
    void this.use(key);
  }

  async forget(id: string): Promise<void> {
    await keyring.remove(id);
    const [next] = await this.#reread();
    const { session, trying } = this.get();
    if (trying?.key.id === id) this.giveUp();
    if (session?.me.id !== id) return;
    session.end();
    this.#update({ session: undefined });
    if (next) void this.use(next);
  }

  giveUp(): void {
    this.#attempt++;
    this.#update({ trying: undefined });
  }

  /** Tries until the gateway knows the key, which it does once an issuer has enrolled it. */
  async use(key: HeldKey): Promise<void> {
    const [attempt, client] = [++this.#attempt, clientFor(signerOf(key))];
    this.#update({ trying: { key, isUnknown: false }, failure: undefined });
    while (attempt === this.#attempt) {
      const me = await client.me().catch((thrown: SintError) => thrown);
      if (attempt !== this.#attempt) return;
      if (!(me instanceof Error)) {
        for (const storage of [sessionStorage, localStorage]) storage.setItem(CHOSEN, key.id);
        return this.#begin(key, me);
      }
      this.#update({ trying: { key, isUnknown: me.code === "UNAUTHENTICATED", failure: me.message } });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** A key whose roles change is let in anew, so that the page never offers what it no longer may do. */
  #begin(key: HeldKey, me: Identity): void {
    const session = new Session(signerOf(key), me);
    this.get().session?.end();
    this.#update({ trying: undefined, session });
    const leave = session.identity.subscribe(() => {
      const { data = me } = session.identity.get();
      const isOver = this.get().session !== session;
      if (isOver || String(data.roles) !== String(me.roles)) leave();
      if (!isOver && String(data.roles) !== String(me.roles)) this.#begin(key, data);
    });
  }

  async #reread(): Promise<HeldKey[]> {
    const keys = await keyring.list();
    this.#update({ keys });
    return keys;
  }

  #update(change: Partial<Standing>): void {
    this.set({ ...this.get(), ...change });
  }
}

export const entry = new Entry();
