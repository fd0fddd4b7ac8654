// A wrapper of localStorage, which holds tokens, the player's name and preferences.

// Servers under different paths of one host share a browser's storage.
const HOME = new URL(".", location.href).pathname;
const PREFIX = HOME === "/" ? "standoff:" : `standoff${HOME}:`;

/** The fallback where localStorage fails, until a reload. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value Empty to forget it.
 */
export function remember(key, value) {
  try {
    if (value) localStorage.setItem(PREFIX + key, value);
    else localStorage.removeItem(PREFIX + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function rememberedKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
