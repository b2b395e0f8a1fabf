import { z } from "zod";

// The fields of VDA 5050 2.0, 2.1 and 3.0. One that is not here could make the vehicle do what was not judged.

const MAX_NODES = 1000;

const id = z.string().max(256);
const text = z.string().max(1024).optional();
const count = z
  .int()
  .min(0)
  .max(2 ** 32);
const coordinate = z.number().min(-1e8).max(1e8);
const width = z.number().min(0).max(1e4);
const number = z.number().optional();
const rate = z.number().positive().optional();

/** SINT writes the header as it sends, so that a command is the same one whenever it is made. */
export const HEADER = ["headerId", "timestamp", "version", "manufacturer", "serialNumber"] as const;

const action = z.strictObject({
  actionId: id,
  actionType: z.string().min(1).max(128),
  actionDescription: text,
  actionDescriptor: text,
  blockingType: z.enum(["NONE", "SOFT", "SINGLE", "HARD"]),
  actionParameters: z.array(z.strictObject({ key: id, value: z.unknown() })).optional(),
  retriable: z.boolean().optional(),
});
export type Action = z.infer<typeof action>;

const step = { sequenceId: count, released: z.boolean(), actions: z.array(action).max(64) };

const node = z.strictObject({
  ...step,
  nodeId: id,
  nodeDescription: text,
  nodeDescriptor: text,
  nodePosition: z
    .strictObject({
      x: coordinate,
      y: coordinate,
      theta: number,
      mapId: id,
      mapDescription: text,
      allowedDeviationXy: width.optional(),
      allowedDeviationXY: z.union([width, z.strictObject({ a: width, b: width, theta: z.number() })]).optional(),
      allowedDeviationTheta: number,
    })
    .optional(),
});
export type Node = z.infer<typeof node>;

const trajectory = z.strictObject({
  degree: z.int().min(1).max(7).optional(),
  knotVector: z.array(z.number()).optional(),
  controlPoints: z
    .array(z.strictObject({ x: coordinate, y: coordinate, weight: z.number().min(1e-6).max(1e6).optional() }))
    .min(2),
});
export type Trajectory = z.infer<typeof trajectory>;

const edge = z.strictObject({
  ...step,
  edgeId: id,
  edgeDescription: text,
  edgeDescriptor: text,
  startNodeId: id.optional(),
  endNodeId: id.optional(),
  maxSpeed: rate,
  maximumSpeed: rate,
  maxRotationSpeed: rate,
  maximumRotationSpeed: rate,
  maxHeight: number,
  minHeight: number,
  maximumMobileRobotHeight: number,
  minimumLoadHandlingDeviceHeight: number,
  orientation: number,
  orientationType: text,
  direction: text,
  rotationAllowed: z.boolean().optional(),
  reachOrientationBeforeEntering: z.boolean().optional(),
  length: number,
  trajectory: trajectory.optional(),
  corridor: z
    .strictObject({
      leftWidth: width,
      rightWidth: width,
      corridorRefPoint: text,
      corridorReferencePoint: text,
      releaseRequired: z.boolean().optional(),
      releaseLossBehavior: text,
    })
    .optional(),
});
export type Edge = z.infer<typeof edge>;

export const orderSchema = z.compile(
  z.strictObject({
    orderId: id.min(1),
    orderUpdateId: count,
    orderDescription: text,
    zoneSetId: id.optional(),
    nodes: z.array(node).min(1).max(MAX_NODES),
    edges: z.array(edge).max(MAX_NODES),
  }),
);
export type Order = z.infer<typeof orderSchema>;

export const instantActionsSchema = z.strictObject({ actions: z.array(action).min(1).max(64) });

const position = z
  .object({
    x: coordinate,
    y: coordinate,
    theta: z.number(),
    mapId: z.string(),
    positionInitialized: z.boolean().optional(),
    localized: z.boolean().optional(),
  })
  .optional()
  .catch(undefined);

const told = number.catch(undefined);

const movement = {
  agvPosition: position,
  mobileRobotPosition: position,
  velocity: z.object({ vx: told, vy: told, omega: told }).optional().catch(undefined),
};

export const visualizationSchema = z.object(movement);
export type Movement = z.infer<typeof visualizationSchema>;

const actionStates = z.array(
  z.object({ actionId: z.string(), actionType: z.string().optional().catch(undefined), actionStatus: z.string() }),
);

export const stateSchema = z.object({
  ...movement,
  orderId: z.string(),
  orderUpdateId: z.number(),
  lastNodeSequenceId: z.number(),
  nodeStates: z.array(z.object({ sequenceId: z.number() })),
  actionStates,
  instantActionStates: actionStates.optional().catch(undefined),
  driving: z.boolean(),
  paused: z.boolean().optional().catch(undefined),
  operatingMode: z.string(),
  safetyState: z.object({ eStop: z.string().optional(), activeEmergencyStop: z.string().optional() }),
});
export type State = z.infer<typeof stateSchema>;
