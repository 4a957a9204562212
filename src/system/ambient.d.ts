/** The package's version, filled in by the build. */
declare const COPPICE_VERSION: string;

declare module "fs-native-extensions" {
  const extensions: { tryLock(fd: number, options?: { shared?: boolean }): boolean };
  export default extensions;
}
