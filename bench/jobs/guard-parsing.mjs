import { guardJob } from "./guard.mjs";

// Harmless too, but only the shell parser can tell.
export default guardJob("git branch -a && rm -rf build");
