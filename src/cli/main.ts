const args = process.argv.slice(2);

// Asking for the version loads nothing else.
if (args.length === 1 && args[0] === "--version") process.stdout.write(`${COPPICE_VERSION}\n`);
else void import("./program.js").then(({ main }) => main(args));
