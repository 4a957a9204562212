import { defineConfig } from "vitest/config";

const shared = { setupFiles: ["test/support/isolate.ts"], testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...shared, name: "main", include: ["test/**/*.test.ts"], exclude: ["test/real-agents/**"] } },
      { test: { ...shared, name: "agents", include: ["test/real-agents/**/*.test.ts"] } },
    ],
  },
});
