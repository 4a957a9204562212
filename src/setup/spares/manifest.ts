// An install manifest says what one install made, from which inputs, and when. Dependencies that have none are never
// reused, and setup never deletes them.

import { join } from "node:path";
import * as z from "zod/mini";
import type { Format } from "../../repo/stored.js";
import { writeStored } from "../../repo/stored.js";
import type { Tool } from "../install/install.js";
import { TOOLS } from "../install/install.js";
import { readIfUsable } from "./cache-file.js";
import type { Layout } from "./layout.js";
import { installDirectory } from "./layout.js";

/** What must be corrected when an install moves to another checkout, and how large the install is. */
export interface Relocation {
  /** Text files and symbolic links that hold the checkout's path. */
  filesToRewrite: string[];
  /** Each file that is a hard link to one of the project's own, with that file. pnpm links `file:` dependencies so. */
  hardLinks: [string, string][];
  /** Over the inode, size and modification time of each hard-linked file. Absent if none is linked to a store. */
  linkedChecksum?: number | undefined;
  /** Bytes on disk, without the files that are linked to a store. */
  bytes: number;
}

/** What a survey needs to know about the install, to find its `Relocation`. */
export interface Survey {
  startedAt: number;
  /** The project's files that `file:` dependencies consist of. */
  localFiles: string[];
}

/** Says that the files in a layout came from an install with this key, unless they changed after `recordedAt`. */
export interface InstallManifest extends Layout {
  tool: Tool;
  /** The hash of the install's inputs. It is empty while the install is unfinished, and so matches nothing. */
  key: string;
  /** The checkout that the install was made for, whose path its files may hold. */
  path: string;
  /** By the file system's clock, in milliseconds. */
  recordedAt: number;
  /** What the install made outside its directories, which only the project's own scripts can make again. */
  outputs: string[];
  /** Absent if the install cannot be used in another checkout, or has not been surveyed yet. */
  relocation?: Relocation | undefined;
  pendingSurvey?: Survey | undefined;
}

/** Setup moves, rewrites and deletes what a manifest names, so no path may be the checkout itself or lead out of it. */
const staysInside = (path: string): boolean => !/^\/|(^|\/)\.\.(\/|$)|^\.?$/.test(path);
const innerPaths = z.array(z.string()).check(z.refine((paths) => paths.every(staysInside)));
const innerPath = z.string().check(z.refine(staysInside));

const manifestSchema: z.ZodMiniType<InstallManifest> = z.object({
  tool: z.enum(TOOLS),
  key: z.string(),
  path: z.string(),
  recordedAt: z.number(),
  directories: innerPaths,
  entries: innerPaths,
  emptyDirs: innerPaths,
  outputs: innerPaths,
  relocation: z.optional(
    z.object({
      filesToRewrite: innerPaths,
      hardLinks: z.array(z.tuple([innerPath, innerPath])),
      linkedChecksum: z.optional(z.number()),
      bytes: z.number(),
    }),
  ),
  pendingSurvey: z.optional(z.object({ startedAt: z.number(), localFiles: innerPaths })),
});

/** Version 1 has the same content under other names. The value may be anything: the schema checks the result. */
function fromVersion1(value: unknown): unknown {
  const { trees, hollow, sealedAt, survey, ...unchanged } = Object(value);
  const manifest = { ...unchanged, directories: trees, emptyDirs: hollow, recordedAt: sealedAt };
  if (survey === undefined) return manifest;
  const { rewrites, twins, bytes } = Object(survey);
  return { ...manifest, relocation: { filesToRewrite: rewrites, hardLinks: twins, bytes } };
}

/** One manifest, as a spare holds it. */
export const MANIFEST_FORMAT: Format<InstallManifest> = { version: 2, schema: manifestSchema, migrate: fromVersion1 };

/** A checkout's manifests, one for each ecosystem. */
export const MANIFEST_LIST_FORMAT: Format<{ manifests: InstallManifest[] }> = {
  version: 2,
  schema: z.object({ manifests: z.array(manifestSchema) }),
  migrate: ({ seals }) => ({ manifests: Array.isArray(seals) ? seals.map(fromVersion1) : seals }),
};

/** `metadataDir` is a worktree's git directory, or coppice's state directory for the main checkout. */
export const manifestsFile = (metadataDir: string): string => join(metadataDir, "coppice-deps.json");

/** The manifests that can be trusted, which is none of those in a damaged file. */
export function readInstallManifests(metadataDir: string): InstallManifest[] {
  return readIfUsable(MANIFEST_LIST_FORMAT, manifestsFile(metadataDir))?.manifests ?? [];
}

/** Replaces the manifest of the tool's ecosystem, or with undefined deletes it. A damaged file is overwritten. */
export function storeManifest(metadataDir: string, tool: Tool, manifest: InstallManifest | undefined): void {
  const others = readInstallManifests(metadataDir).filter(
    (other) => installDirectory(other.tool) !== installDirectory(tool),
  );
  const manifests = manifest ? [...others, manifest] : others;
  writeStored(MANIFEST_LIST_FORMAT, manifestsFile(metadataDir), { manifests });
}
