import { useSyncExternalStore } from "react";

/** A value that components follow. It lives outside React, so that an update redraws only those. */
export class Signal<T> {
  readonly #listeners = new Set<() => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  readonly get = (): T => this.#value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    this.followed();
    return () => this.#listeners.delete(listener);
  };

  set(value: T): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  protected get hasFollowers(): boolean {
    return this.#listeners.size > 0;
  }

  protected followed(): void {}
}

export function useSignal<T>(signal: Signal<T>): T {
  return useSyncExternalStore(signal.subscribe, signal.get);
}

/** Redraws only when the part changes, which must therefore be a primitive or keep its identity. */
export function usePart<T, Part>(signal: Signal<T>, partOf: (value: T) => Part): Part {
  return useSyncExternalStore(signal.subscribe, () => partOf(signal.get()));
}
