// Other tools start a dev server from a hook or a pane, among commands that end. As part of `setup`, one would keep
// `start` waiting for ever, so it must be told apart.

const RUNS_ON: readonly RegExp[] = [
  /\b(p?npm|yarn|bun|deno|make|just|task|mise|turbo)( +(run|task|(--filter|--prefix|--dir|--cwd|-[CFw]|workspace) +\S+|-\S+))* +(dev|start|serve|server|watch|storybook)(:(?!setup|init|install|prepare|seed|migrate|build|db|reset)[\w-]+)?(\s|$)/,
  /\b(next|nuxt|nuxi|astro|remix|wrangler|convex|fastapi|air) dev\b|\bvite( dev| serve)?( +-|\s*$)/,
  /\b(runserver|phx\.server|uvicorn|gunicorn|nodemon|http\.server|foreman start|overmind start|bin\/dev)(\s|$)/,
  /\b(rails (s|server)|(artisan|ng|jekyll|mkdocs|hugo|zola|trunk) serve(r)?|flask run|cargo watch|tail -[fF])(\s|$)/,
  /\s--watch(\s|$)/,
  /\b(docker|podman)[ -]compose\b[^;&|]* up(?![^;&|]* (-d|--detach|--wait))(\s|$)/,
];

/** Whether a command looks as if it runs until it is stopped. */
export function isServer(command: string): boolean {
  const last = command.trim().split("\n").at(-1) ?? "";
  const unquoted = /\bsh -\w*c |\bbash -\w*c /.test(last)
    ? last.replace(/['"]/g, " ")
    : last.replace(/'.*?'|".*?"/g, "x");
  return !/&\s*$|^\s*(echo|printf)\b[^&;]*$/.test(unquoted) && RUNS_ON.some((pattern) => pattern.test(unquoted));
}
