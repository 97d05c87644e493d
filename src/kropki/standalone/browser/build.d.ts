// Constants that `release/web` writes into the bundles.

/** The bytes of each large file, by its name. */
declare const DOWNLOAD_SIZES: Record<string, number>;
declare const MAX_FILE_BYTES: number;
/** Pyodide's list of packages, with none in it. */
declare const PYODIDE_LOCK: string;
declare const VERSION: {
  /** The folder of this version's files, which is named after their content. */
  folder: string;
  /** The hash of each file, by its path. */
  files: Record<string, string>;
  /** The text of index.html. */
  page: string;
};
