/** Resolves at Ctrl-C or SIGTERM. Later ones are ignored: npm passes on a Ctrl-C that we also got. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}
