// The page's own data files. They load before anything can be shown, even the words for a failure.

const PAUSE_MS = 1000;

/**
 * Ask for a file until it arrives.
 * @param {string} path
 * @returns {Promise<any>}
 */
export async function loadJson(path) {
  for (;;) {
    try {
      const response = await fetch(path);
      if (response.ok) return await response.json();
    } catch {
      // The link is down, or broke in the middle of the file.
    }
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}
