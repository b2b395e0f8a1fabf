import type { ServerResponse } from "node:http";
import type { Result } from "@sint/core";
import type { PolicyGateway } from "@sint/gate-policy-gateway";
import { z } from "zod";
import type { Session, Sessions } from "../sessions.js";

/** A whole number in a query. */
export const count = z.coerce.number().int().nonnegative();

/** What routes know of the server, beside their caller's own scope. */
export interface Site {
  readonly sessions: Sessions;
  readonly gateways: readonly PolicyGateway[];
  /** Where an ordinary client reaches an asset with a credential. */
  endpoint(
    scope: string,
    asset: string,
    host: string,
    login: { username: string; password: string },
  ): string | undefined;
  openApi(): object;
}

export interface Call<Body, Query> {
  readonly site: Site;
  readonly body: Body;
  readonly query: Query;
  /** The value of the path's one parameter. */
  readonly param: string;
  header(name: "host" | "last-event-id"): string | undefined;
}

/** An answer that is not one JSON value. */
export class Stream {
  constructor(readonly write: (response: ServerResponse) => void) {}
}

type Answer<T> = Result<T> | Promise<Result<T>>;

interface Description<Body, Query> {
  readonly method: "GET" | "POST" | "DELETE";
  readonly path: string;
  readonly summary: string;
  readonly body?: z.ZodType<Body>;
  /** The kernel checks this body itself, so the router does not do it twice. */
  readonly checkedByKernel?: true;
  /** It can stop a machine, or is needed for that, so it waits behind no other request. */
  readonly urgent?: true;
  readonly maxBodyBytes?: number;
  readonly query?: z.ZodType<Query>;
}

type Output<T> = { readonly response: z.ZodType<T> } | { readonly mediaType: string; readonly response?: undefined };

/** One entry of the registry that drives the router, the OpenAPI document and the isolation suite. */
export type Route = Description<unknown, unknown> &
  Output<unknown> &
  (
    | { readonly open: true; handle(call: Call<unknown, unknown>): Answer<unknown> }
    | { readonly open?: undefined; handle(call: Call<unknown, unknown>, session: Session): Answer<unknown> }
  );

/** A route for a caller who has logged in. */
export function route<Body, Query, T = Stream>(
  description: Description<Body, Query> & Output<T>,
  handle: (session: Session, call: Call<Body, Query>) => Answer<NoInfer<T>>,
): Route {
  return {
    ...description,
    handle: (call: Call<unknown, unknown>, session: Session) => handle(session, call as Call<Body, Query>),
  };
}

/** A route for anyone. It must hold nothing of any scope. */
export function openRoute<Body, Query, T = Stream>(
  description: Description<Body, Query> & Output<T>,
  handle: (call: Call<Body, Query>) => Answer<NoInfer<T>>,
): Route {
  return { ...description, open: true, handle: (call: Call<unknown, unknown>) => handle(call as Call<Body, Query>) };
}
