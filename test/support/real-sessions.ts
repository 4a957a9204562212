// The real agent CLIs as sessions: what differs between them, and a sandbox in which a test plays their model.
import { join } from "node:path";
import { expect } from "vitest";
import type { ModelRequest, Reply } from "./mock-model.js";
import { mockModel } from "./mock-model.js";
import { realAgentEnv, realAgents } from "./mock-model-agents.js";
import { eventually, write } from "./sandbox.js";
import { SessionBox } from "./sessions.js";

/** Keys have tmux's names. */
export interface SessionAgent {
  name: keyof typeof realAgents;
  /** Gets it past signing in, and makes it ask before it runs a command. Returns any further variables. */
  prepare?(home: string): Record<string, string> | undefined;
  args?: string[];
  /** The keys that accept each dialog of its first run, in order. */
  firstRun: string[][];
  /** A call that it asks about, if it would run an ordinary one in its sandbox. */
  shell?(command: string): Reply;
  approve: string[];
  refuse: string[];
  interrupt: string[];
  /** A reply of the model that asks the user to choose, if the agent has a tool for that. */
  ask?(question: string, options: string[]): Reply;
  /** The slash command that begins a new conversation. */
  clear: string;
  /** It tells its last words, and its cost. */
  tellsLastWords: boolean;
  tellsCost: boolean;
}

const question = (text: string, options: string[]) => ({
  question: text,
  header: "Choice",
  options: options.map((label) => ({ label, description: `Take ${label}` })),
});

export const sessionAgents: SessionAgent[] = [
  {
    name: "claude",
    prepare(home) {
      const state = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["dummy-key"], rejected: [] } };
      write(join(home, ".claude.json"), JSON.stringify(state));
      // As if it were opened from inside another Claude.
      return { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "cli", CLAUDE_CODE_CHILD_SESSION: "1" };
    },
    args: ["--permission-mode", "default"],
    firstRun: [["Down", "Enter"]],
    approve: ["Enter"],
    refuse: ["Escape"],
    interrupt: ["Escape"],
    ask: (text, options) => ({
      tool: "AskUserQuestion",
      input: { questions: [{ ...question(text, options), multiSelect: false }] },
    }),
    clear: "/clear",
    tellsLastWords: true,
    tellsCost: true,
  },
  {
    name: "opencode",
    prepare: () => ({ OPENCODE_PERMISSION: JSON.stringify({ bash: "ask" }) }),
    firstRun: [],
    approve: ["Enter"],
    refuse: ["Escape"],
    interrupt: ["Escape", "Escape"],
    ask: (text, options) => ({ tool: "question", input: { questions: [question(text, options)] } }),
    clear: "/new",
    tellsLastWords: true,
    tellsCost: true,
  },
  {
    name: "codex",
    shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false, sandbox_permissions: "require_escalated" } }),
    firstRun: [["Enter"]],
    approve: ["Enter"],
    refuse: ["Escape"],
    interrupt: ["Escape"],
    clear: "/clear",
    tellsLastWords: true,
    tellsCost: false,
  },
  {
    name: "gemini",
    // It would begin on its prompt behind the dialog on trust, and begin again after it. `firstRun` is for dialogs that wait.
    // Either of the other variables would make it run headless, if a session passed them on.
    prepare: () => ({ GEMINI_CLI_TRUST_WORKSPACE: "true", CI: "true", GITHUB_ACTIONS: "true" }),
    firstRun: [],
    approve: ["Enter"],
    refuse: ["Escape"],
    interrupt: ["Escape"],
    ask: (text, options) => ({
      tool: "ask_user",
      input: { questions: [{ ...question(text, options), type: "choice" }] },
    }),
    clear: "/clear",
    tellsLastWords: true,
    tellsCost: false,
  },
];

/** These programs take long to load on a busy machine. */
const PATIENCE_MS = 90_000;

/** One real agent in the worktree `job`. */
export class RealSession extends SessionBox {
  /** What the model says next, in order. With none left it says "Done.". */
  replies: (Reply | Promise<Reply>)[] = [];
  requests: ModelRequest[] = [];
  path = join(this.worktreesDir, "job");
  row: SessionAgent;

  static async of(row: SessionAgent): Promise<RealSession> {
    // Made first, so that the agent has ended by the time its home is deleted.
    const model = await mockModel(() => box.replies.shift());
    const env = realAgentEnv(row.name, model.url);
    const box = new RealSession();
    Object.assign(box.env, env, { PATH: `${join(box.dir, "bin")}:${env.PATH}` }, row.prepare?.(env.HOME));
    return Object.assign(box, { row, requests: model.requests });
  }

  open(...flags: string[]) {
    const { name, args = [] } = this.row;
    return this.json("start", "job", "-d", "--agent", name, "--model", realAgents[name].model, ...flags, "--", ...args);
  }

  /** Makes the model think until the returned function gives it a reply. */
  hold(): (reply: Reply) => void {
    let release: (reply: Reply) => void;
    this.replies.push(
      new Promise((resolve) => {
        release = resolve;
      }),
    );
    return release;
  }

  async press(keys: string[]): Promise<void> {
    for (const key of keys) {
      // A dialog ignores keys in its first moments, and two keys at once can be read as one.
      await new Promise((wake) => setTimeout(wake, 600));
      this.tmux("send-keys", key);
    }
  }

  /** Waits until the agent's status has these fields. */
  async shows(fields: object) {
    let agent: object;
    const matches = async () => {
      agent = await this.agent("job");
      return expect.objectContaining(fields).asymmetricMatch(agent);
    };
    await eventually(matches, PATIENCE_MS).catch(() =>
      expect(agent, this.tmux("capture-pane", "-p")).toMatchObject(fields),
    );
    return agent;
  }

  /** Waits for a request to the model that holds the text. */
  async hears(text: string): Promise<ModelRequest> {
    const find = () => this.requests.find((request) => request.text.includes(text));
    await eventually(find, PATIENCE_MS).catch(() => {
      throw new Error(`The model never heard: ${text.slice(0, 200)}\n${this.tmux("capture-pane", "-p")}`);
    });
    return find();
  }

  async send(text: string, ...flags: string[]) {
    const result = await this.spawn(["send", "job", "--json", ...flags], { input: text }).done;
    expect(result.code, result.all + this.tmux("capture-pane", "-p")).toBe(0);
    return result.json();
  }

  async passFirstRun(): Promise<void> {
    for (const keys of this.row.firstRun) {
      await this.shows({ state: "waiting", approval: true });
      expect((await this.coppice("send", "job", "Not into a dialog")).code).toBe(1);
      await this.press(keys);
    }
  }

  /** Waits until the turn is over, as a script would. */
  async settles() {
    return (await this.json("wait", "job", "--timeout", "90s")).worktrees[0].agent;
  }
}
