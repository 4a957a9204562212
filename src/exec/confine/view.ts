import { isWithin } from "../../base/paths.js";

/** A `scratch` directory is empty at first, and goes when the command ends. A `hidden` one stays empty. `source` is shown in place of `path`. */
export interface Mount {
  access: "read" | "write" | "scratch" | "hidden";
  path: string;
  source?: string | undefined;
}

/** The files as confined code sees them: read-only, but for these mounts. The deepest one over a path decides. */
export class View {
  readonly #mounts = new Map<string, Mount>();

  /** The paths must be free of links. A later mount replaces an earlier one of the same path. */
  add(...mounts: Mount[]): void {
    for (const mount of mounts) this.#mounts.set(mount.path, mount);
  }

  #shallowFirst(): Mount[] {
    return [...this.#mounts.values()].sort((a, b) => a.path.length - b.path.length);
  }

  mountOver(path: string): Mount {
    return this.#shallowFirst().findLast((mount) => isWithin(path, mount.path)) ?? { access: "read", path: "/" };
  }

  /** Whether the real file at this path can be reached. */
  shows(path: string): boolean {
    const { access, source } = this.mountOver(path);
    return (access === "read" || access === "write") && source === undefined;
  }

  bubblewrapOptions(): string[] {
    const mounts = this.#shallowFirst();
    const options = mounts.flatMap(({ access, path, source = path }) => {
      if (access === "scratch" || access === "hidden") return ["--tmpfs", path];
      return [access === "write" ? "--bind" : "--ro-bind", source, path];
    });
    // A hidden directory becomes read-only last, since the mounts below it need their places made.
    return [...options, ...mounts.flatMap(({ access, path }) => (access === "hidden" ? ["--remount-ro", path] : []))];
  }
}
