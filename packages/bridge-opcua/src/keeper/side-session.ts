import { isErr } from "@sint/core";
import type { Access } from "../messages.js";
import { Upstream } from "../stack/upstream.js";

/** A session beside the reserved one. It is opened again when it is next wanted. */
export class SideSession {
  /** Only while it is open. */
  present: Upstream | undefined;
  #opening: Promise<Upstream | undefined> | undefined;

  constructor(
    private readonly access: Access,
    private readonly name: string,
  ) {}

  open(): Promise<Upstream | undefined> {
    this.#opening ??= Upstream.open(this.access, this.name).then((opened) => {
      this.present = isErr(opened) ? undefined : opened.success;
      void Promise.resolve(this.present?.ended).then(() => {
        this.present = this.#opening = undefined;
      });
      return this.present;
    });
    return this.#opening;
  }

  async close(): Promise<void> {
    await (await this.#opening)?.close();
  }
}
