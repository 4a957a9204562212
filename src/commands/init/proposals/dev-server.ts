/** A program that a project runs while it is worked on. */
export interface DevServer {
  name: string;
  /** Relative to the top of the checkout. */
  directory: string;
  /** The command that the project itself uses. */
  usual: string;
  /** Makes the command that listens on a port, given as a shell word. Undefined for a process that listens on none. */
  onPort?: ((port: string) => string) | undefined;
  /** It takes its port from the variable `PORT`. */
  readsPort?: boolean;
  /** The port that it has in the main checkout, if that is known from anything but a `.env` file. */
  port?: number | undefined;
  /** Why it may not work as proposed. */
  doubt?: string | undefined;
}

export const MAY_IGNORE_PORT = "Make it listen on the worktree's port first.";

/** A port that a command sets outright. Its groups are what comes before the number, and the number. */
export const FIXED_PORT: RegExp =
  /((?:--port[= ]|-p ?|\bPORT=|runserver (?:[\w.]+:)?|(?:--bind|-b)[= ][\w.]*:))(\d{2,5})(?![\d:])/;

export function fixedPortOf(command: string): number | undefined {
  const port = FIXED_PORT.exec(command)?.[2];
  return port === undefined ? undefined : Number(port);
}
