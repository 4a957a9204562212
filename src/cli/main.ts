const args = process.argv.slice(2);

async function run(): Promise<void> {
  if (args[0] === "report" && (await (await import("./quick-report.js")).quickReport(args))) return;
  await (await import("./program.js")).main(args);
}

// Asking for the version loads nothing else.
if (args.length === 1 && args[0] === "--version") process.stdout.write(`${COPPICE_VERSION}\n`);
// tmux starts these in the pane of an agent or a service. They are no commands for users, and need no parser.
else if (args[0] === "session-host") void import("../sessions/host/host.js").then(({ host }) => host(args[1] ?? ""));
else if (args[0] === "service-host")
  void import("../sessions/services/host.js").then(({ hostService }) => hostService(args[1] ?? ""));
else void run();
