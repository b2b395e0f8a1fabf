/** Who is asking, as whatever carried the request has proved it. */
export interface Caller {
  /** A public key in lower-case hex. */
  readonly id: string;
  /** Set when the caller logged in with a credential, which is good for this one token and lends none of the key's roles. */
  readonly tokenId?: string | undefined;
}

export interface BoundCaller extends Caller {
  readonly tokenId: string;
}
