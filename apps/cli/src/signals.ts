const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Resolves at the first signal, or at a fault that nothing caught. The handlers stay, so that a second Ctrl-C cannot
 * end the process before its machines are stopped.
 */
export function untilEnded(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, () => resolve());
    process.on("uncaughtException", (thrown) => {
      process.exitCode = 2;
      process.stderr.write(`sint: ${thrown.stack}\n`);
      resolve();
    });
  });
}
