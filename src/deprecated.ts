// Helpers of the command line that the library also exports. They keep working, but are no part of its design.
import * as text from "./base/text.js";
import * as units from "./base/units.js";
import * as editors from "./commands/editors.js";
import * as review from "./commands/finish/review.js";
import * as finishState from "./commands/finish/state.js";
import * as names from "./commands/names.js";
import * as hooks from "./integrations/claude/hooks.js";
import * as worktreeCreate from "./integrations/claude/worktree-create.js";

/** @deprecated It only formats the command's messages. */
export const plural: typeof text.plural = text.plural;

/** @deprecated It only formats the command's messages. */
export const shellWord: typeof text.shellWord = text.shellWord;

/** @deprecated It only formats the command's messages. */
export const someOf: typeof text.someOf = text.someOf;

/** @deprecated It only reads or formats the command's text. */
export const formatBytes: typeof units.formatBytes = units.formatBytes;

/** @deprecated It only reads or formats the command's text. */
export const formatDuration: typeof units.formatDuration = units.formatDuration;

/** @deprecated It only reads or formats the command's text. */
export const parseDuration: typeof units.parseDuration = units.parseDuration;

/** @deprecated It is a step of the command's dialogue. Call git yourself. */
export const editMessage: typeof review.editMessage = review.editMessage;

/** @deprecated It is a step of the command's dialogue. Call git yourself. */
export const showDiff: typeof review.showDiff = review.showDiff;

/** @deprecated `finish` throws the same error. */
export const finishObstacle: typeof finishState.finishObstacle = finishState.finishObstacle;

/** @deprecated It serves shell completion. Use `list`. */
export const knownNames: typeof names.knownNames = names.knownNames;

/** @deprecated It serves shell completion. */
export const editorNames: typeof editors.editorNames = editors.editorNames;

/** @deprecated It serves the Claude Code plugin. Run `coppice hook`. */
export const detachSweep: typeof hooks.detachSweep = hooks.detachSweep;

/** @deprecated It serves the Claude Code plugin. Run `coppice hook`. */
export const ruleForSession: typeof hooks.ruleForSession = hooks.ruleForSession;

/** @deprecated It serves the Claude Code plugin. Run `coppice hook`. */
export const startForClaude: typeof worktreeCreate.startForClaude = worktreeCreate.startForClaude;

/** @deprecated It serves the Claude Code plugin. Run `coppice hook`. */
export const sweepAfterSession: typeof hooks.sweepAfterSession = hooks.sweepAfterSession;
