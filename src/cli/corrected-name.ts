// Where the library guesses what a wrong name meant, the hint becomes the user's own command with that name in place.
import { CoppiceError } from "../base/errors.js";
import type { Misnomer, NameError } from "../base/name-error.js";
import { correctedHint, type TypedWord } from "./typed-words.js";

/** Where each kind of name can be typed: as the value of these flags, or as an operand. */
const PLACES: Record<Misnomer["of"], readonly string[]> = {
  worktree: ["operand", "--worktree"],
  base: ["operand", "--base", "--base-branch"],
  agent: ["--agent", "--review"],
  "saved-work": ["operand"],
  run: ["operand", "--run", "--resume", "--abandon", "--prd", "--yaml"],
  task: ["operand"],
  "task-file": ["operand", "--prd", "--yaml"],
  queue: ["--queue"],
};

function findWord(words: readonly TypedWord[], { of, typed }: Misnomer): TypedWord | undefined {
  const found = words.filter(({ text, role, option }) => {
    const place = role === "operand" || role === "passed-on" ? "operand" : (option?.long ?? "");
    return PLACES[of].includes(place) && text === (role === "flag" ? `${place}=${typed}` : typed);
  });
  // `start` takes its base after its branch, which may be spelled alike.
  return found.find(({ option }) => option) ?? found.at(of === "base" ? -1 : 0);
}

/** The error keeps its own hint if there is no guess, or the name was not typed, as when it comes from the config. */
export function withCorrectedName(error: NameError, words: readonly TypedWord[]): CoppiceError {
  const { code, message, misnomer } = error;
  const wrong = findWord(words, misnomer);
  if (!wrong || misnomer.better === undefined) return error;
  const corrected = wrong.text.slice(0, wrong.text.length - misnomer.typed.length) + misnomer.better;
  const lead = code === "ambiguous-worktree" ? "Name it by its path, such as" : "If so";
  return new CoppiceError(
    code,
    message,
    correctedHint(words, lead, (word) => (word === wrong ? [corrected] : undefined)),
  );
}
