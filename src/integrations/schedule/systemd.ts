import { homedir } from "node:os";
import { join } from "node:path";
import { MINUTE } from "../../base/units.js";
import { exists } from "../../base/files.js";
import { setFiles, withFiles } from "./files.js";
import { demand, type Job, type Scheduler, succeeds } from "./scheduler.js";

const [SERVICE, TIMER] = ["coppice-sweep.service", "coppice-sweep.timer"];
const SYSTEMCTL = ["systemctl", "--user"] as const;
const HEADER = "# Written by coppice schedule, format 1.";

const unitPath = (name: string): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", name);

/** systemd expands `%` and `$` even between quotes. */
const unitWord = (word: string): string =>
  /^[\w/.-]+$/.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&").replace(/[%$]/g, "$&$&")}"`;

const service = ({ command }: Job): string => `${HEADER}
[Unit]
Description=Sweep finished git worktrees

[Service]
Type=oneshot
ExecStart=${command.map(unitWord).join(" ")}
Nice=10
`;

const timer = ({ every }: Job): string => `${HEADER}
[Unit]
Description=Sweep finished git worktrees periodically

[Timer]
OnActiveSec=${Math.min(every / MINUTE, 15)}min
OnUnitActiveSec=${every / MINUTE}min

[Install]
WantedBy=timers.target
`;

export const systemd: Scheduler = {
  install: (job, context) =>
    withFiles({ [unitPath(SERVICE)]: service(job), [unitPath(TIMER)]: timer(job) }, async (changed) => {
      if (!changed && (await systemd.state(context)) === "active") return false;
      await demand([...SYSTEMCTL, "daemon-reload"], context);
      await demand([...SYSTEMCTL, "enable", "--now", TIMER], context);
      return true;
    }),
  async remove(context) {
    // With no user manager running these fail, and deleting the files is all there is to do.
    await succeeds([...SYSTEMCTL, "disable", "--now", TIMER], context);
    setFiles({ [unitPath(SERVICE)]: undefined, [unitPath(TIMER)]: undefined });
    await succeeds([...SYSTEMCTL, "daemon-reload"], context);
  },
  async state(context) {
    if (!exists(unitPath(TIMER)) && !exists(unitPath(SERVICE))) return "absent";
    const answers = await Promise.all(
      ["is-active", "is-enabled"].map((question) => succeeds([...SYSTEMCTL, question, TIMER], context)),
    );
    return answers.every(Boolean) ? "active" : "inactive";
  },
};
