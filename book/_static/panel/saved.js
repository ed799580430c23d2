// What the page keeps in the browser. Later editions must read it, so the keys never change.

// A host may serve a page with or without its suffix.
const PREFIX = `dicebook:1:${location.pathname.replace(/\.html$/, "")}:`;

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * What was kept as JSON, or null.
 * @param {string} name
 */
export function recallJson(name) {
  try {
    return JSON.parse(recall(name) ?? "null");
  } catch {
    return null;
  }
}

/** The names of all that this page has kept, in a fixed order. */
export function keptNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/**
 * Keep some text, or with null forget it. Says whether the browser allowed that.
 * @param {string} name
 * @param {string | null} text
 */
export function keep(name, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {() => void} react
 */
export function onChangeElsewhere(name, react) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && react());
}
