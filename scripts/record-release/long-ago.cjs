// Preloaded into the command, so that what it stores is 40 days old: old enough to be evicted from the saved store.
const { now } = Date;
Date.now = () => now() - 40 * 24 * 60 * 60 * 1000;
