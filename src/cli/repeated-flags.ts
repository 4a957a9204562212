import type { Command } from "commander";

/** The parser keeps only the last value of a flag. This has `warn` called when that drops a different one. */
export function watchRepeatedFlags(command: Command, warn: (message: string) => void): void {
  const earlier = new Map<string, { flag: string; value: unknown }>();
  // As in git, each -C is relative to the one before it, so all of them count. A flag that takes a list adds to it.
  for (const option of command.options.filter(
    ({ short, flags }) => short !== "-C" && !/--only |--service <names>/.test(flags),
  )) {
    command.on(`option:${option.name()}`, () => {
      // `--push` and `--no-push` share one key.
      const key = option.attributeName();
      const [flag, value, before] = [`--${option.name()}`, command.getOptionValue(key), earlier.get(key)];
      earlier.set(key, { flag, value });
      if (!before || before.value === value) return;
      if (before.flag === flag) warn(`${flag} is given more than once, and only its last value counts.`);
      else warn(`${before.flag} has no effect, because ${flag} follows it.`);
    });
  }
}
