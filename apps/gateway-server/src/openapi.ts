import { z } from "zod";
import type { Route } from "./routes/route.js";

const errorSchema = z.strictObject({
  error: z.strictObject({
    code: z.string(),
    message: z.string(),
    path: z.array(z.union([z.string(), z.int()])).optional(),
  }),
});

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

export function describeRoutes(routes: readonly Route[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "SINT", version: "1" },
    security: [{ bearer: [] }, { credential: [] }],
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" }, credential: { type: "http", scheme: "basic" } },
      schemas: { Error: jsonSchema(errorSchema, "output") },
    },
    paths,
  };
}

function describeRoute(route: Route): object {
  const param = /:(\w+)/.exec(route.path)?.[1];
  const query = route.query && jsonSchema(route.query, "output");
  const asJson = (schema: object) => ({ "application/json": { schema } });
  return {
    summary: route.summary,
    security: route.open ? [] : undefined,
    parameters: [
      ...(param ? [{ name: param, in: "path", required: true, schema: { type: "string" } }] : []),
      ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
        name,
        in: "query",
        required: query?.required?.includes(name) ?? false,
        schema,
      })),
    ],
    requestBody: route.body && { required: true, content: asJson(jsonSchema(route.body, "input")) },
    responses: {
      200: {
        description: "The answer",
        content: "mediaType" in route ? { [route.mediaType]: {} } : asJson(jsonSchema(route.response, "output")),
      },
      default: { description: "A refusal or a fault", content: asJson({ $ref: "#/components/schemas/Error" }) },
    },
  };
}
