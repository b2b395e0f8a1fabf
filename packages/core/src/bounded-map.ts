/** A Map that forgets its oldest key once it is full. */
export class BoundedMap<K, V> extends Map<K, V> {
  readonly #capacity: number;
  // One live iterator: starting anew for each eviction would walk over every entry deleted so far.
  #oldest: Iterator<K> | undefined;

  constructor(capacity: number) {
    super();
    this.#capacity = capacity;
  }

  override set(key: K, value: V): this {
    super.set(key, value);
    if (this.size > this.#capacity) {
      this.#oldest ??= this.keys();
      this.delete(this.#oldest.next().value);
    }
    return this;
  }
}
