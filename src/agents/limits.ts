// Recognises the sentences with which agents and their providers refuse all work, whatever the task.

import type { Limit } from "../base/hold.js";

/** Each phrase begins where its sentence does. The first limit that matches wins. */
const PHRASES: [Limit, RegExp[]][] = [
  [
    "budget",
    [
      /(?:your )?credit balance is too low/,
      /you have reached your specified (?:\w+ )?API usage limits/,
      /you(?:['’]ve| have)? (?:hit|reached|exceeded) (?:\S+ ){1,4}spend(?:ing)? (?:limit|cap)/,
      /(?:you(?:['’]re| are)|your (?:org|organization|workspace) is) out of (?:extra usage|usage|credits)/,
      /quota exceeded\. check your plan/,
      // Google opens a per-minute limit with the same words, so only OpenAI's code or address tells them apart.
      /you exceeded your current quota.*(?:insufficient_quota|openai\.com)/,
      /insufficient[ _](?:credits?|balance|quota)\b/,
      /(?:402 )?payment required\b/,
      /budget has been exceeded/,
    ],
  ],
  [
    "usage-limit",
    [
      /you(?:['’]ve| have) (?:hit|reached|exceeded) your (?:(?!rate\b)[\w-]+ ){0,2}limit\b/,
      /(?:your |the |claude (?:AI )?)?(?:usage|session|\d+-hour|daily|weekly|monthly)(?: usage)? limit (?:is |was |has been )?(?:reached|exceeded)/,
      /you have exhausted your (?:daily quota|capacity)/,
      /(?:your )?(?:free )?daily quota (?:has been |is )?(?:reached|exceeded|exhausted)/,
    ],
  ],
  [
    "model",
    [
      /there['’]s an issue with the selected model/,
      /(?:the (?:requested )?)?model [`'"]?[\w./:@-]+[`'"]? (?:does not exist|(?:is |was )?not (?:found|available|supported))/,
      /the [`'"][\w./:@-]+[`'"] model is not supported/,
      /models\/\S+ is not found/,
      /(?:unknown|invalid|unsupported|cannot use this) model(?: name| id)?(?::| [`'"])/,
      /(?:provider)?model[ _]?not[ _]?found/,
    ],
  ],
];

/** What programs put before an error's sentence, such as `ERROR: `, `✕ [API Error: 400 ` or the start of its JSON. */
const LEAD_IN = String.raw`(?:^[^\w"'\x60/#*+<>-]*(?:(?:[\w. ]{0,40}(?:error|exception|fatal))[^\w"'\x60]+(?:\d{3}\W+)?){0,3}|"message": ?")`;

function matcher(before: string): (text: string) => Limit | undefined {
  let patterns: [Limit, RegExp][] | undefined;
  return (text) => {
    patterns ??= PHRASES.map(([limit, phrases]) => [
      limit,
      new RegExp(`${before}(?:${phrases.map(({ source }) => source).join("|")})`, "i"),
    ]);
    return patterns.find(([, pattern]) => pattern.test(text))?.[0];
  };
}

/** The limit that an agent's own error names. It must never be given the output of a tool. */
export const limitInError: (message: string) => Limit | undefined = matcher(String.raw`\b`);

/** The limit that a line of any origin announces. A line that only mentions or quotes one does not count. */
export const limitInLine: (line: string) => Limit | undefined = matcher(LEAD_IN);
