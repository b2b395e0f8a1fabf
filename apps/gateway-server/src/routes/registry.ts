import { approvalRoutes } from "./approvals.js";
import { assetRoutes } from "./assets.js";
import { commandRoutes } from "./commands.js";
import { eventRoutes } from "./events.js";
import { ledgerRoutes } from "./ledger.js";
import { operatorRoutes } from "./operators.js";
import type { Route } from "./route.js";
import { serviceRoutes } from "./service.js";
import { tokenRoutes } from "./tokens.js";

/** Every route that the server has. */
export const ROUTES: readonly Route[] = [
  ...serviceRoutes,
  ...commandRoutes,
  ...tokenRoutes,
  ...operatorRoutes,
  ...approvalRoutes,
  ...assetRoutes,
  ...ledgerRoutes,
  ...eventRoutes,
];
