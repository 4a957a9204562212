process.stdout.write(`${COPPICE_VERSION}\n`);
