// Files and folders that are dropped or chosen, as sources for an import.

import { go, route } from "../lib/router.js";
import { importFiles } from "./importing.js";

/** @import { Source } from "./importing.js" */

/** @type {(file: File) => Source} */
export const sourceOf = (file) => ({
  name: file.webkitRelativePath || file.name,
  read: async () => file,
});

/**
 * Import a drop of several files, a folder or a zip, or any drop on the collection's own screen.
 * @param {DataTransfer | null} data
 * @returns {boolean} whether it was such a drop
 */
export function collectDrop(data) {
  // The browser empties `data` as soon as the event is over.
  const items = [...(data?.items ?? [])]
    .filter(({ kind }) => kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const [first, second] = items;
  const isMany = second || first?.entry?.isDirectory || /\.zip$/i.test(first?.file?.name ?? "");
  if (!first || !(isMany || route.value[0] === "collection")) return false;
  go("collection");
  const found = items.map(({ entry, file }) =>
    entry?.isDirectory ? sourcesIn(entry) : file ? [sourceOf(file)] : [],
  );
  Promise.all(found).then((lists) => importFiles(lists.flat()));
  return true;
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Source[]>}
 */
async function sourcesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (!entry.isDirectory) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ name, read: () => new Promise((resolve, reject) => file.file(resolve, reject)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Source[][]} */
  const found = [];
  try {
    // Each call gives only some of the entries, and none once all have been given.
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!entries.length) return found.flat();
      found.push(...(await Promise.all(entries.map(sourcesIn))));
    }
  } catch (error) {
    // As a file that cannot be read, the folder is named in the report.
    return [...found.flat(), { name, read: () => Promise.reject(error) }];
  }
}
