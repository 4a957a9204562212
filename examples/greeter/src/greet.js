import { readFileSync } from "node:fs";

export function greet(name, language = "en") {
  const word = readFileSync(new URL(`../words/${language}.txt`, import.meta.url), "utf8").trim();
  return `${word}, ${name}!`;
}
