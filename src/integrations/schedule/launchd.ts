import { homedir } from "node:os";
import { join } from "node:path";
import { SECOND } from "../../base/units.js";
import { exists } from "../../base/files.js";
import { setFiles, withFiles } from "./files.js";
import { demand, type Job, type Scheduler, succeeds } from "./scheduler.js";

const LABEL = "local.coppice.sweep";

const plistPath = (): string => join(homedir(), "Library", "LaunchAgents", `${LABEL}.plist`);
const domain = (): string => `gui/${process.getuid?.()}`;
const target = (): string => `${domain()}/${LABEL}`;

const xml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const plist = ({ command, every }: Job): string => `<?xml version="1.0" encoding="UTF-8"?>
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

export const launchd: Scheduler = {
  install: (job, context) =>
    withFiles({ [plistPath()]: plist(job) }, async (changed) => {
      const loaded = (await launchd.state(context)) === "active";
      if (loaded && !changed) return false;
      // launchd reads the file only when it loads the job.
      if (loaded) await succeeds(["launchctl", "bootout", target()], context);
      await demand(["launchctl", "bootstrap", domain(), plistPath()], context);
      return true;
    }),
  async remove(context) {
    await succeeds(["launchctl", "bootout", target()], context);
    setFiles({ [plistPath()]: undefined });
  },
  async state(context) {
    if (!exists(plistPath())) return "absent";
    return (await succeeds(["launchctl", "print", target()], context)) ? "active" : "inactive";
  },
};
