#!/usr/bin/env node
import { createProgram } from "./program.js";

// A reader such as `head` may leave early. That is no reason for a gateway to end, or for a trace.
process.stdout.on("error", () => {
  if (!process.listenerCount("SIGTERM")) process.exit();
});

await createProgram().parseAsync();
