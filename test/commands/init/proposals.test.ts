import { expect, test } from "vitest";
import { initIn, packageJson, projectWith } from "./support.js";

const NODE_SERVER = "require('http').createServer().listen(process.env.PORT)";

test("the app's port and the URLs that point at it move, and no secret is written", async () => {
  const env = [
    "export PORT=4000",
    'APP_URL="http://localhost:4000/api/v1" # ours',
    "ORIGINS=http://localhost:4000,http://localhost:9000",
    "HOOK_URL=http://localhost:4000/hook/SECRET1?key=SECRET2",
    "ADMIN_URL=http://me:SECRET3@localhost:4000",
    "DATABASE_URL=postgres://SECRET4:SECRET5@SECRET6.example.com/SECRET7?password=SECRET8",
    "REDIS_URL=redis://localhost:6379",
    "DB_PORT=5432",
    "SEARCH_URL=http://localhost:9200",
  ];
  const files = { "package.json": packageJson({ dev: "node --watch app.js" }), "app.js": NODE_SERVER };
  const result = await initIn(projectWith({ ...files, ".env": `\uFEFF${env.join("\r\n")}\r\n` }));
  expect(result.config.env).toEqual({
    PORT: "{port}",
    APP_URL: "http://localhost:{port}/api/v1",
    ORIGINS: "http://localhost:{port},http://localhost:9000",
  });
  expect(result.config.services).toEqual({ web: "npm run dev" });
  expect(result.text).toContain('docs/databases.md in coppice.\n# DATABASE_URL = "postgres://localhost/repo_{name}"');
  expect(result.text).toContain('# HOOK_URL = "http://localhost:{port}"');
  expect(JSON.stringify(result)).not.toMatch(/SECRET\d/i);
});

test.each([
  [{ "package.json": packageJson({ dev: "vite" }) }, { web: 'npm run dev -- --port "$PORT" --strictPort' }],
  [
    { "package.json": packageJson({ dev: "next dev --turbo -p 3001" }), "pnpm-lock.yaml": "" },
    { web: 'pnpm run dev --port "$PORT"' },
  ],
  [{ "package.json": packageJson({ dev: "astro dev --port 3001" }) }, {}],
  [{ "package.json": packageJson({ dev: "PORT=3001 node app.js" }), "app.js": NODE_SERVER }, {}],
  [{ "package.json": packageJson({ dev: "node app.js" }), "app.js": "listen(3000)" }, {}],
  [{ "package.json": packageJson({ dev: "concurrently vite tsc" }) }, {}],
  [
    { "manage.py": "import django", Procfile: "web: gunicorn app\nworker: celery" },
    { web: 'python3 manage.py runserver "$PORT"' },
  ],
  [{ "bin/rails": "", "config.ru": "" }, { web: 'bin/rails server --port "$PORT"' }],
  [
    { "Procfile.dev": "web: bin/rails s -p 3000\r\n\r\ncss: yarn css\r\n" },
    { web: 'bin/rails s -p "$PORT"', css: "yarn css" },
  ],
  [{ Procfile: "release: migrate\nweb: ./serve --on $PORT" }, { web: "./serve --on $PORT" }],
])("%j gives the services %j", async (files, services) => {
  const { config } = await initIn(projectWith(files));
  expect(config.services).toEqual(services);
  expect(config.env).toEqual(Object.keys(services).length > 0 ? { PORT: "{port}" } : {});
});

test("each app of a monorepo has its own port", async () => {
  const box = projectWith({
    "package.json": packageJson({ dev: "turbo dev" }),
    "apps/api/package.json": packageJson({ dev: "tsx watch app.ts" }),
    "apps/api/app.ts": NODE_SERVER,
    "apps/api/.env.example": "PORT=4000\nWEB_ORIGIN=http://localhost:5173",
    "apps/my web/package.json": packageJson({ dev: "vite" }),
    "apps/my web/.env": "VITE_API=http://localhost:4000",
    "packages/lib/package.json": packageJson({ dev: "tsc --watch" }),
  });
  const { config } = await initIn(box);
  expect(config.env).toEqual({
    API_PORT: "{port}",
    MY_WEB_PORT: "{port+1}",
    VITE_API: "http://localhost:{port}",
    WEB_ORIGIN: "http://localhost:{port+1}",
  });
  expect(config.services).toEqual({
    api: 'cd apps/api && export PORT="$API_PORT" && npm run dev',
    "my-web": `cd 'apps/my web' && npm run dev -- --port "$MY_WEB_PORT" --strictPort`,
  });
});

test("what counts on the old port keeps it, outside the service", async () => {
  const { config, text } = await initIn(
    projectWith({
      "package.json": packageJson({ dev: "next dev" }),
      "playwright.config.ts": 'url: "http://localhost:3000"',
      ".env": "SITE=http://localhost:3000",
    }),
  );
  expect([config.env, config.services]).toEqual([{ WEB_PORT: "{port}" }, { web: 'npm run dev -- --port "$WEB_PORT"' }]);
  expect(text).toMatch(/Port 3000 is written in playwright.config.ts.*\n# SITE = /s);
});

test("Compose gets a project name unless two copies would clash", async () => {
  const compose = "name: shop\nservices:\n  db:\n    image: postgres\n";
  expect((await initIn(projectWith({ "compose.yaml": compose }))).config.env).toEqual({
    COMPOSE_PROJECT_NAME: "shop_{name}",
  });
  const { config, text } = await initIn(projectWith({ "compose.yaml": `${compose}    ports: ["5432:5432"]\n` }));
  expect(config.env).toEqual({});
  expect(text).toContain('# COMPOSE_PROJECT_NAME = "shop_{name}"');
});

test("no variable is proposed that [env] refuses", async () => {
  const vite = packageJson({ dev: "vite" });
  const one = await initIn(projectWith({ "package.json": vite, ".env": "CONDUCTOR_URL=http://localhost:5173\n" }));
  const two = await initIn(projectWith({ "conductor/package.json": vite, "web/package.json": vite }));
  expect([one.config.env, two.config.env]).toEqual([
    { PORT: "{port}" },
    { DEV_0_PORT: "{port}", WEB_PORT: "{port+1}" },
  ]);
});

test("a file that cannot be read costs only the proposals", async () => {
  const box = projectWith({ "Procfile/notes.txt": "" });
  expect((await initIn(box)).config.base).toBe("main");
  expect(box.said("warning")).toContain("No [env] or [services] are proposed");
});
