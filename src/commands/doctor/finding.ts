/** Something that is off. */
export interface Finding {
  code: string;
  message: string;
  /** What `--fix` does about it; or, without `fix`, what the user can do. */
  remedy: string;
  fix?: (() => Promise<unknown>) | undefined;
}
