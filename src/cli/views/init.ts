import type { InitResult } from "../../commands/init/init.js";
import { type Proposal, tableEntries } from "../../commands/init/proposals/proposal.js";
import { type Line, styled } from "../output.js";

const shortened = (text: string): string => (text.length > 100 ? `${text.slice(0, 99)}…` : text);

function namesOf(carried: Record<string, string> | undefined, proposed: Proposal[]): string {
  return tableEntries(carried, proposed)
    .map(({ name, enabled }) => (enabled ? name : `${name} (commented out)`))
    .join(", ");
}

function writtenLines({ path, detected, moved, proposed }: InitResult): Line[] {
  const { env, services, include = detected.include, ...carried } = moved?.carried ?? {};
  const { base, dir, setup, setupSource, verify, preCommit } = detected;
  const tables = { env: namesOf(env, proposed.env), services: namesOf(services, proposed.services) };
  const found = {
    base,
    ...(dir && { dir }),
    include: include.join(", "),
    setup: setupSource ? `from ${setupSource}` : setup,
    verify,
    ...carried,
    ...(preCommit && { hook: "pre-commit" }),
    ...Object.fromEntries(Object.entries(tables).filter(([, names]) => names)),
  };
  return [
    moved ? `Wrote ${path}, with the setup of ${moved.sources.join(", ")}.` : `Wrote ${path}.`,
    ...Object.entries(found).map(([key, value]): Line => [styled("dim", `  ${key.padEnd(9)}`), value || "none found"]),
  ];
}

function keptLines({ path, missing }: InitResult): Line[] {
  const offer = missing.length > 0 ? ["Merge in those of these lines that you want:", "", ...missing] : [];
  return [`${path} exists, and was left as it is.`, ...offer];
}

export function initLines(result: InitResult): Line[] {
  const notCarried = (result.moved?.notCarried ?? []).flatMap(({ source, what, reason }): Line[] => [
    [styled("dim", `  ${source}  `), shortened(what)],
    styled("dim", `    ${reason}`),
  ]);
  return [
    ...(result.action === "created" ? writtenLines(result) : keptLines(result)),
    ...(notCarried.length > 0 ? ["", "Not carried:", ...notCarried] : []),
  ];
}
