// An interactive opencode. A plugin, given to it for this launch alone, publishes its state (opencode-plugin.ts). Its
// screen is read for what no plugin hears of: its menus, its input box, and that a new conversation was begun.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { orUndefined } from "../../base/errors.js";
import { readText } from "../../base/files.js";
import { listAt, numberAt, parseEvent, textAt, valueAt } from "../events.js";
import type { AgentView, InteractiveAdapter, InteractiveLaunch, Observation } from "../interactive.js";
import { withoutOptions } from "./arguments.js";
import { ESCAPE_KEY, escapeCommands, fitsAnswerField, questionsIn } from "./input.js";
import { OPENCODE_PLUGIN } from "./opencode-plugin.js";

const PLUGIN_FILE = "coppice-session.mjs";

/** Recorded for a conversation that has had no message, and so has no id yet. */
const NEW_CONVERSATION = "new";

/** The user's own inline config with the plugin added. One that is not plain JSON is left alone. */
function configWith(plugin: string): string | undefined {
  const own = process.env.OPENCODE_CONFIG_CONTENT;
  const config: unknown = own ? orUndefined(() => JSON.parse(own)) : {};
  if (!(config instanceof Object)) return own;
  // A session that was opened from inside another inherits that one's plugin.
  const others = listAt(config, "plugin").filter((entry) => !String(entry).endsWith(`/${PLUGIN_FILE}`));
  return JSON.stringify({ ...config, plugin: [...others, pathToFileURL(plugin).href] });
}

function launch({ directory, resume, userArgs }: InteractiveLaunch): ReturnType<InteractiveAdapter["launch"]> {
  const plugin = join(directory, PLUGIN_FILE);
  writeFileSync(plugin, OPENCODE_PLUGIN);
  const env = { OPENCODE_CONFIG_CONTENT: configWith(plugin) };
  const conversation = resume?.conversation;
  if (!conversation || conversation === NEW_CONVERSATION) return { args: [], env };
  const others = withoutOptions(userArgs, ["-s", "--session"], ["-c", "--continue", "--fork"]);
  return { args: ["--session", conversation], env, userArgs: others };
}

/** The lines of its input box: a bar runs down their left, and ends in a corner. The last names the mode. */
function inputBox(screen: string): string[] | undefined {
  const lines = screen.split("\n");
  const bottom = lines.findLastIndex((line) => /^\s*╹/.test(line));
  if (bottom < 0) return undefined;
  const [left, right] = [lines[bottom]?.indexOf("╹") ?? 0, /╹▀+/.exec(lines[bottom] ?? "")?.[0].length];
  const top = lines.findLastIndex((line, at) => at < bottom && line[left] !== "┃");
  // A sidebar may lie to its right.
  return lines.slice(top + 1, bottom).map((line) => line.slice(left + 1, right && left + right).trim());
}

/** A menu is drawn over the middle of the screen, with `esc` at the far end of its title. */
const menuOn = (screen: string): string | undefined => /^.{8,}? {2}(\S(?: ?\S)*) {6,}esc(?: {2}|$)/m.exec(screen)?.[1];

/** What the empty box shows until a conversation has its first message. */
const INVITATION = /^Ask anything(…|\.\.\.)/;

const published = ({ directory }: AgentView): unknown => parseEvent(readText(join(directory, "state.json")) ?? "");

function requested(request: unknown): Observation {
  if (textAt(request, "type") === "question.asked") return { state: "waiting", message: questionsIn(request) };
  const subject = textAt(request, "metadata.command") ?? listAt(request, "patterns").join(", ");
  return { state: "waiting", approval: true, message: `${textAt(request, "permission")} ${subject}` };
}

function activity(state: unknown, screen: string): Observation | undefined {
  const [request, box, menu] = [valueAt(state, "request"), inputBox(screen), menuOn(screen)];
  // A request replaces the input box. Until it has, opencode may still grant it by itself, as it does under `--auto`.
  if (request) return box ? { state: "working", approval: true } : requested(request);
  if (valueAt(state, "busy") === true) return { state: "working", approval: menu !== undefined || undefined };
  if (menu) return { state: "waiting", approval: true, message: menu };
  // The plugin is loaded before opencode has drawn anything.
  if (state === undefined || (!box && numberAt(state, "changes") === undefined)) return undefined;
  return { state: "idle", message: textAt(state, "words") };
}

function observe(view: AgentView): Observation | undefined {
  const state = published(view);
  const seen = activity(state, view.screen);
  if (!seen) return undefined;
  const turn = numberAt(state, "changes")?.toString();
  const conversation = textAt(state, "conversation");
  const isNew = conversation && seen.state === "idle" && inputBox(view.screen)?.some((line) => INVITATION.test(line));
  if (isNew) return { state: "idle", turn: `${turn} new`, conversation: NEW_CONVERSATION, costUsd: 0 };
  return { ...seen, turn, conversation, costUsd: numberAt(state, "cost") };
}

/** Ctrl-C empties the input, but quits opencode if that is empty already. So a letter is typed first. */
const CLEAR_KEYS = "x\x03";

function makeWay(view: AgentView, message: string): string | undefined {
  const request = valueAt(published(view), "request");
  const box = inputBox(view.screen);
  if (box) {
    if (box.at(-1) === "Shell") return ESCAPE_KEY;
    return box.slice(0, -1).some((line) => line !== "" && !INVITATION.test(line)) ? CLEAR_KEYS : "";
  }
  if (!request) return undefined;
  const [, number, isOpen] = /(\d)\. Type your own answer.*(\n[\s┃]*Type your own answer)?/.exec(view.screen) ?? [];
  if (!number || !fitsAnswerField(request, message)) return ESCAPE_KEY;
  return isOpen ? "" : number;
}

export const opencodeSession: InteractiveAdapter = {
  launch,
  observe,
  makeWay,
  isInShellMode: ({ screen }) => inputBox(screen)?.at(-1) === "Shell",
  asText: escapeCommands,
  resumesWithoutPrompt: true,
  // Its own `--continue` takes the latest conversation of any worktree of the repository.
  conversations: {
    args: ["session", "list", "--format", "json"],
    lastIn(output, cwd) {
      const all = listAt({ all: orUndefined(() => JSON.parse(output)) }, "all");
      return textAt(
        all.find((session) => textAt(session, "directory") === cwd),
        "id",
      );
    },
  },
};
