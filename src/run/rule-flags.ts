/** The standing rules that a flag can add. Any other was given to the library, and has no spelling on a command line. */
export const RULE_FLAGS = { "--no-tests": "Do not write or run tests.", "--no-lint": "Do not run the linter." };
