/** The package's version, filled in by the build. */
declare const COPPICE_VERSION: string;
