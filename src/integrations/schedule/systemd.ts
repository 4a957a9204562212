import { join } from "node:path";
import { exists, readText } from "../../base/files.js";
import { configHome } from "../../base/paths.js";
import { MINUTE } from "../../base/units.js";
import { setFiles, withFiles } from "./files.js";
import { runOrThrow, type ScheduledCommand, type SystemScheduler, succeeds } from "./scheduler.js";

const [SERVICE, TIMER] = ["coppice-sweep.service", "coppice-sweep.timer"];
const SYSTEMCTL = ["systemctl", "--user"] as const;
const HEADER = "# Written by coppice schedule, format 1.";

const unitPath = (name: string): string => join(configHome(), "systemd", "user", name);

/** systemd expands `%` and `$` even between quotes. */
const unitWord = (word: string): string =>
  /^[\w/.-]+$/.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&").replace(/[%$]/g, "$&$&")}"`;

const service = ({ command }: ScheduledCommand): string => `${HEADER}
[Unit]
Description=Sweep finished git worktrees

[Service]
Type=oneshot
ExecStart=${command.map(unitWord).join(" ")}
Nice=10
`;

const timer = ({ every }: ScheduledCommand): string => `${HEADER}
[Unit]
Description=Sweep finished git worktrees periodically

[Timer]
OnActiveSec=${Math.min(every / MINUTE, 15)}min
OnUnitActiveSec=${every / MINUTE}min

[Install]
WantedBy=timers.target
`;

export const systemd: SystemScheduler = {
  install: (scheduled, context) =>
    withFiles({ [unitPath(SERVICE)]: service(scheduled), [unitPath(TIMER)]: timer(scheduled) }, async (changed) => {
      if (!changed && (await systemd.entry(context))?.active) return false;
      await runOrThrow([...SYSTEMCTL, "daemon-reload"], context);
      await runOrThrow([...SYSTEMCTL, "enable", "--now", TIMER], context);
      return true;
    }),
  async remove(context) {
    // With no user manager running these fail, and deleting the files is all there is to do.
    await succeeds([...SYSTEMCTL, "disable", "--now", TIMER], context);
    setFiles({ [unitPath(SERVICE)]: undefined, [unitPath(TIMER)]: undefined });
    await succeeds([...SYSTEMCTL, "daemon-reload"], context);
  },
  async entry(context) {
    if (!exists(unitPath(TIMER)) && !exists(unitPath(SERVICE))) return undefined;
    const answers = await Promise.all(
      ["is-active", "is-enabled"].map((question) => succeeds([...SYSTEMCTL, question, TIMER], context)),
    );
    return { text: readText(unitPath(SERVICE)) ?? "", active: answers.every(Boolean) };
  },
};
