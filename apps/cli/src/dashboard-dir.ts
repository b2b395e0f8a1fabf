import { fileURLToPath } from "node:url";

/** The build puts it beside the command's own files. */
export const DASHBOARD_DIR = fileURLToPath(new URL("./dashboard", import.meta.url));
