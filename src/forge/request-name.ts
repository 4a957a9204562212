// The ways in which people name a pull request.

export interface RequestName {
  number: number;
  /** The page of its repository, if it was named by a URL. */
  repository: string | undefined;
}

const NUMBER = /^[#!]?(\d{1,9})$/;

/** The address of any of its tabs or comments will do. */
const PAGE = /^(\/.+?)\/(?:pull|(?:-\/)?merge_requests)\/(\d{1,9})(?:\/.*|\.diff|\.patch)?$/;

/** Reads `7`, `#7`, `!7` or a URL. Undefined for anything else. */
export function parseRequestName(text: string): RequestName | undefined {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  const [, path, digits = NUMBER.exec(text)?.[1]] = PAGE.exec(url?.pathname ?? "") ?? [];
  return Number(digits) > 0 ? { number: Number(digits), repository: url && `${url.origin}${path}` } : undefined;
}
