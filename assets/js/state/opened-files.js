// @ts-check
// Holds the data files and lesson files that the user has opened in this browser. A scene or a lesson names its file
// only by its digest, which is a hash of the content. The server may lose a file at any time, and the page then uploads
// it again from here. The files are also stored in IndexedDB, so that they outlast a reload.

import { requestAsPromise } from "./database.js";

/**
 * @typedef {object} StoredFile
 * @property {string} digest
 * @property {Blob} content
 * @property {number} time when it was stored, from `Date.now()`
 */

const MAX_STORED_FILES = 210;
const MAX_STORED_BYTES = 100 * 2 ** 20;
const MAX_FILES_IN_MEMORY = 2 * MAX_STORED_FILES;

/**
 * The files in memory by their digests, the newest last.
 * @type {Map<string, Blob>}
 */
export const openedFiles = new Map();

/**
 * Opens the database of files, runs `use` on its object store, and closes the database. It never rejects.
 * @param {(objectStore: IDBObjectStore) => Promise<unknown>} use
 */
async function withFileStore(use) {
  try {
    const request = indexedDB.open("svm-explorer");
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "digest" });
    const database = await requestAsPromise(request);
    await use(database.transaction("files", "readwrite").objectStore("files"));
    database.close();
  } catch {
    // Storage can be full or switched off. The files then last only as long as the page.
  }
}

/**
 * Holds a file in memory as the newest one, and drops the oldest if there are too many.
 * @param {string} digest
 * @param {Blob} content
 */
export function addOpenedFile(digest, content) {
  openedFiles.delete(digest); // A key that is set again would otherwise stay in its old place.
  openedFiles.set(digest, content);
  const surplusDigests = [...openedFiles.keys()].slice(0, -MAX_FILES_IN_MEMORY);
  for (const oldDigest of surplusDigests) openedFiles.delete(oldDigest);
}

/**
 * Writes a file that is in memory to IndexedDB.
 * @param {string} digest
 */
export async function storeOpenedFile(digest) {
  if (!openedFiles.has(digest)) return;
  await withFileStore((objectStore) => {
    const record = { digest, content: openedFiles.get(digest), time: Date.now() };
    return requestAsPromise(objectStore.put(record));
  });
}

/**
 * Loads the newest stored files into memory, as many as the limits allow, and deletes the older ones from IndexedDB.
 */
export function loadStoredFiles() {
  return withFileStore(async (objectStore) => {
    /** @type {StoredFile[]} */
    const files = await requestAsPromise(objectStore.getAll());
    files.sort((first, second) => first.time - second.time);

    // These two describe the loop's current file together with all newer ones.
    let remainingCount = files.length;
    let remainingBytes = files.reduce((sum, { content }) => sum + content.size, 0);
    for (const { digest, content } of files) {
      const isOverLimit = remainingBytes > MAX_STORED_BYTES || remainingCount > MAX_STORED_FILES;
      if (isOverLimit) objectStore.delete(digest);
      else addOpenedFile(digest, content);
      remainingCount -= 1;
      remainingBytes -= content.size;
    }
  });
}
