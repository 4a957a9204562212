import { isatty } from "node:tty";

/**
 * From here on a child has the terminal, and decides for itself what a signal means. This process waits in the child's
 * worktree, so that it counts as in use wherever the child goes.
 */
export function handTerminalToChild(path: string, kill?: (signal: NodeJS.Signals) => void): void {
  process.chdir(path);
  const fromKeyboard = ["SIGINT", "SIGQUIT"] as const;
  for (const signal of kill ? ([...fromKeyboard, "SIGTERM", "SIGHUP"] as const) : fromKeyboard) {
    // A terminal sends its keys' signals to the child by itself, and a second copy often means "force".
    const arrivesAnyway = isatty(0) && (signal === "SIGINT" || signal === "SIGQUIT");
    const earlier = process.listeners(signal);
    process.on(signal, () => arrivesAnyway || kill?.(signal));
    for (const listener of earlier) process.off(signal, listener);
  }
}
