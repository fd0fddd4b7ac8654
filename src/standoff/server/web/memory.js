// What this browser remembers: its tokens for each table, and the last name it used.

/** Holds everything too, for browsers that refuse to store. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`standoff:${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  unsaved.set(key, value);
  try {
    localStorage.setItem(`standoff:${key}`, value);
  } catch {
    // The seat then lasts until the page is reloaded.
  }
}
