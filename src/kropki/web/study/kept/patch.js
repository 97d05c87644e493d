// What differs between two records, so that an edit costs as little to store as it did to make.
//
// A record is never changed in place, so the parts that two of them share are passed over at once.

/**
 * @typedef {(string | number)[]} Path
 * @typedef {([Path, unknown] | [Path])[]} Patch
 *   Each entry sets a value. One with no value removes a field, or cuts a list from that index on.
 */

/**
 * @param {any} before
 * @param {any} after
 * @param {Path} path
 * @returns {Patch}
 */
export function difference(before, after, path = []) {
  if (before === after) return [];
  if (after === undefined) return [[path]];
  if (Array.isArray(before) && Array.isArray(after)) {
    const changes = after.flatMap((item, index) =>
      item === before[index] ? [] : difference(before[index], item, [...path, index]),
    );
    return after.length < before.length ? [...changes, [[...path, after.length]]] : changes;
  }
  if (!isObject(before) || !isObject(after)) return [[path, after]];
  const fields = Object.keys({ ...before, ...after });
  return fields.flatMap((field) => difference(before[field], after[field], [...path, field]));
}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @template T
 * @param {T} record
 * @param {Patch} patch
 * @returns {T}
 */
export function patched(record, patch) {
  /** @type {any} */
  const result = structuredClone(record);
  for (const [path, ...value] of patch) {
    const parent = path.slice(0, -1).reduce((part, key) => part[key], result);
    const key = path[path.length - 1];
    if (value.length) parent[key] = value[0];
    else if (Array.isArray(parent)) parent.length = Number(key);
    else delete parent[key];
  }
  return result;
}
