/** Each format of task file: its name for `--format` and in JSON, and what a message calls it. */
export const FORMATS = {
  markdown: "a Markdown checklist",
  yaml: "a YAML task list",
  json: "a JSON task list",
  "spec-kit": "spec-kit's tasks.md",
  kiro: "Kiro's tasks.md",
  backlog: "Backlog.md's tasks",
  "task-master": "Task Master's tasks.json",
  ralph: "Ralph's prd.json",
  beads: "beads' issues.jsonl",
  ralphy: "ralphy's YAML with sections",
} as const;

export type TaskFormat = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as TaskFormat[];

/** For the refusal of a file that is in none of them. */
export const KNOWN_FORMATS: string = `The known formats: ${Object.values(FORMATS).join(", ")}.`;
