import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { readText } from "../../base/files.js";
import { retry } from "../../base/retry.js";
import { SECOND } from "../../base/units.js";
import { setFiles, withFiles } from "./files.js";
import { runOrThrow, type ScheduledCommand, type SystemScheduler, succeeds } from "./scheduler.js";

const LABEL = "local.coppice.sweep";

const plistPath = (): string => join(homedir(), "Library", "LaunchAgents", `${LABEL}.plist`);
const domain = (): string => `gui/${process.getuid?.()}`;
const target = (): string => `${domain()}/${LABEL}`;

const xml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const plist = ({ command, every }: ScheduledCommand): string => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- Written by coppice schedule, format 1. -->
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>${LABEL}</string>
  <key>ProgramArguments</key>
  <array>
${command.map((word) => `    <string>${xml(word)}</string>`).join("\n")}
  </array>
  <key>StartInterval</key>
  <integer>${every / SECOND}</integer>
  <key>ProcessType</key>
  <string>Background</string>
</dict>
</plist>
`;

export const launchd: SystemScheduler = {
  install: (scheduled, context) =>
    withFiles({ [plistPath()]: plist(scheduled) }, async (changed) => {
      const loaded = (await launchd.entry(context))?.active;
      if (loaded && !changed) return false;
      // launchd reads the file only when it loads the job.
      if (loaded) await succeeds(["launchctl", "bootout", target()], context);
      // It refuses a job that was once disabled, and for a moment one that it is still unloading.
      await succeeds(["launchctl", "enable", target()], context);
      const bootstrap = (): Promise<void> => runOrThrow(["launchctl", "bootstrap", domain(), plistPath()], context);
      await retry(bootstrap, (error) => messageOf(error).includes("Bootstrap failed"));
      return true;
    }),
  async remove(context) {
    await succeeds(["launchctl", "bootout", target()], context);
    setFiles({ [plistPath()]: undefined });
  },
  async entry(context) {
    const text = readText(plistPath());
    if (text === undefined) return undefined;
    return { text, active: await succeeds(["launchctl", "print", target()], context) };
  },
};
