// Reads when a limit ends from the words in which agents say it:
//
//   usage limit reached|1760400000           resets 8:30pm (Asia/Tokyo)      try again at Oct 28th, 2026 1:55 AM
//   will reset after 8h44m7s                 resets Oct 9, 10am              regain access on 2026-03-01 at 00:00 UTC
//   try again in 2 hours 13 minutes          resets Mon 12:00am

import { DAY, HOUR, MINUTE, parseDuration } from "../base/units.js";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

const INTRODUCTION = /\b(?:resets?|renews?|try again|retry|regain access)(?: (?:at|on|in|after))? /gi;
const DURATION =
  /^(?:\d+(?:\.\d+)? ?(?:ms|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])(?:,| and)? ?)+/i;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:T| at | )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|UTC|[+-]\d\d:\d\d)?/;
const CLOCK_TIME = new RegExp(
  `^(?:(?<weekday>${WEEKDAYS.join("|")})[a-z]*,? )?(?:(?<month>${MONTHS.join("|")})[a-z]* (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?:(?<year>\\d{4}),? )?)?(?:at )?` +
    String.raw`(?<hour>\d\d?)(?=:\d\d|\s?[ap]m)(?::(?<minute>\d\d))?(?:\s?(?<half>[ap])m)?(?: \(?(?<zone>UTC|GMT|[a-z]+/[\w/+-]+))?`,
  "i",
);

/** How far the zone's clocks are ahead of UTC at that moment. Without a zone, or with an unknown one, it is this machine's. */
function offsetAt(moment: number, timeZone: string | undefined): number {
  try {
    const name = new Date(moment).toLocaleString("en-US", { timeZone, timeZoneName: "longOffset" });
    const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
    return Number(`${sign}1`) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  } catch {
    return -new Date(moment).getTimezoneOffset() * MINUTE;
  }
}

/**
 * The next moment at which clocks show this time. One that passed within the last hour is not taken for tomorrow's:
 * agents round the time down, and repeat it if they are asked a little too early.
 */
function nextClockTime(parts: Record<string, string | undefined>, now: number): number | undefined {
  const { weekday, month, day, year, hour, minute = 0, half, zone } = parts;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  if (hours > 23 || Number(minute) > 59) return undefined;
  // Each date is the zone's, written as if it were UTC.
  const today = Math.floor((now + offsetAt(now, zone)) / DAY) * DAY;
  const thisYear = new Date(today).getUTCFullYear();
  const dates = month
    ? (year ? [Number(year)] : [thisYear, thisYear + 1]).map((one) =>
        Date.UTC(one, MONTHS.indexOf(month.toLowerCase()), Number(day)),
      )
    : Array.from({ length: 9 }, (_, days) => today + (days - 1) * DAY).filter(
        (date) => !weekday || WEEKDAYS[new Date(date).getUTCDay()] === weekday.toLowerCase(),
      );
  return dates
    .map((date) => date + hours * HOUR + Number(minute) * MINUTE)
    .map((clock) => clock - offsetAt(clock - offsetAt(clock, zone), zone))
    .find((moment) => moment > now - HOUR);
}

function timeAtStartOf(text: string, now: number): number | undefined {
  const [, date, time, zone = ""] = ISO_TIME.exec(text) ?? [];
  if (date) return Date.parse(`${date}T${time}${zone.replace("UTC", "Z")}`) || undefined;
  const clock = CLOCK_TIME.exec(text)?.groups;
  if (clock) return nextClockTime(clock, now);
  const amounts = DURATION.exec(text)?.[0].match(/[\d.]+ ?(?:ms|[dhms])/gi);
  const wait = amounts ? parseDuration(amounts.join("")) : undefined;
  return wait === undefined ? undefined : now + wait;
}

/** When the message says that a limit ends, in milliseconds since the epoch. That may have passed already. */
export function resetTimeIn(message: string, now: number = Date.now()): number | undefined {
  const seconds = /limit reached\|(\d{10})\b/i.exec(message)?.[1];
  if (seconds) return 1000 * Number(seconds);
  return [...message.matchAll(INTRODUCTION)]
    .map((match) => timeAtStartOf(message.slice(match.index + match[0].length), now))
    .find((time) => time !== undefined);
}
