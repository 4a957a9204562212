import { CoppiceError, messageOf } from "./errors.js";

const SUPPORTED = "Linux with glibc and macOS, on x64 and arm64";

/** `cause` is why the lock library would not load, as under musl or a glibc that is too old. */
export function unsupportedPlatform(cause?: unknown): CoppiceError {
  const { platform, arch } = process;
  const why = cause === undefined ? "" : `: its lock library does not load (${messageOf(cause).split("\n")[0]})`;
  const where =
    platform === "win32" ? "inside WSL. To install that: wsl --install" : "on one of those, such as Debian.";
  return new CoppiceError(
    "missing-program",
    `This platform (${platform}, ${arch}) is not supported${why}.`,
    `coppice runs on ${SUPPORTED}. Use it ${where}`,
    { cause },
  );
}

/** Elsewhere coppice could neither lock nor see who uses a worktree, so it refuses before it has touched anything. */
export function requireSupportedPlatform(): void {
  if (!["linux", "darwin"].includes(process.platform) || !["x64", "arm64"].includes(process.arch))
    throw unsupportedPlatform();
}
