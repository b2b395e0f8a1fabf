/** A Map that forgets its oldest key once it is full. */
export class BoundedMap<K, V> extends Map<K, V> {
  readonly #capacity: number;
  readonly #forgot: ((value: V, key: K) => void) | undefined;
  // One live iterator: starting anew for each eviction would walk over every entry deleted so far.
  #oldest: Iterator<[K, V]> | undefined;

  constructor(capacity: number, forgot?: (value: V, key: K) => void) {
    super();
    this.#capacity = capacity;
    this.#forgot = forgot;
  }

  override set(key: K, value: V): this {
    super.set(key, value);
    if (this.size > this.#capacity) {
      this.#oldest ??= this.entries();
      const [oldKey, oldValue] = this.#oldest.next().value;
      this.delete(oldKey);
      this.#forgot?.(oldValue, oldKey);
    }
    return this;
  }
}
