import { defineConfig } from "vitest/config";

const shared = { setupFiles: ["test/support/isolate.ts"], testTimeout: 120_000, hookTimeout: 300_000 };

// These kill, race, install packages, drive servers and terminals, or try a feature's rarer cases.
// `npm test` leaves them to `npm run test:long`, so that it ends within five minutes on two cores.
const long = [
  "cli/{hints,terminal}",
  "commands/{carry,finish-commit,finish-hints,list-cache,list-stacks,merge-requests,pull-requests,resolve}",
  "commands/review/{attempts,feedback}",
  "dash/{actions,list,stacks}",
  "docs/databases",
  "exec/{isolation,confine/*}",
  "integrations/schedule",
  "land/{land,stacked-requests,take-back}",
  "released/{runs,surface}",
  "run/{control,damage,done,holds,leftovers,messages,random-runs,ready,report,steering,task-agents}",
  "run/queue/{blame,merge-queue,relock,review}",
  "run/workers/{bad-input,faults,holds,messages,run,trust}",
  "safety/{crash,crash-sync,model,power-cut,sync-races}",
  "safety/{damaged,dependency-edits,machine,move,relocated,shared-hooks,users}",
  "sessions/{open,remove,send,services/remove,services/up}",
  "setup/{fresh-clone,keep-edits,managers,nested-worktrees,python,spares,state}",
  "stacks/landing",
  "worktree/{git-crypt,races,repositories,spares}",
].map((files) => `test/${files}.test.ts`);

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...shared, name: "quick", include: ["test/**/*.test.ts"], exclude: ["test/real-agents/**", ...long] } },
      { test: { ...shared, name: "long", include: long } },
      { test: { ...shared, name: "agents", include: ["test/real-agents/**/*.test.ts"] } },
    ],
  },
});
