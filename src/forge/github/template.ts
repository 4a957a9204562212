import { entriesMatching, readFirstTemplate, soleOrDefault } from "../template-files.js";

/**
 * The text that GitHub would put in a new pull request. Of a `PULL_REQUEST_TEMPLATE` folder it takes the only template,
 * or the one called `default`.
 */
export function pullRequestTemplate(checkout: string): string | undefined {
  const directories = [...entriesMatching(checkout, /^\.github$/i), checkout, ...entriesMatching(checkout, /^docs$/i)];
  const candidates = directories.flatMap((directory) =>
    entriesMatching(directory, /^pull[_-]request[_-]template(\.(md|markdown|txt))?$/i),
  );
  return readFirstTemplate(checkout, [...candidates, ...candidates.flatMap(soleOrDefault)]);
}
