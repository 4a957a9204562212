import { isUndoable, type JournalEntry, type Landed, type Note } from "./entries.js";

/** A note of a landing that moved its base, with what the later notes of the journal say about it. */
export interface JournalledLanding extends Landed {
  note: Note;
  base: string;
  /** `taken-back`: the base has gone back, and the undo was killed before the branch had come back. */
  state: "landed" | "taken-back" | "undone";
}

/** By id, oldest first. A landing is journalled before its base moves, and those that then failed are left out. */
export function landingsIn(entries: readonly JournalEntry[]): Map<string, JournalledLanding> {
  const landings = new Map<string, JournalledLanding>();
  for (const note of entries) {
    if (isUndoable(note)) continue;
    if (note.landed && note.branch) landings.set(note.id, { ...note.landed, note, base: note.branch, state: "landed" });
    const landing = landings.get(note.of ?? "");
    if (!landing) continue;
    if (note.kind === "drop") landings.delete(landing.note.id);
    else landing.state = note.kind === "restore" ? "undone" : "taken-back";
  }
  return landings;
}
