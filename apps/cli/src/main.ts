#!/usr/bin/env node
import { createProgram } from "./program.js";

process.stdout.on("error", (thrown: NodeJS.ErrnoException) => {
  // A gateway goes on whatever becomes of its output. A reader such as `head` may leave early, which is no fault.
  if (process.listenerCount("SIGTERM") > 0) return;
  if (thrown.code === "EPIPE") process.exit();
  process.stderr.write(`sint: the output cannot be written: ${thrown.message}\n`);
  process.exit(2);
});

await createProgram().parseAsync();
