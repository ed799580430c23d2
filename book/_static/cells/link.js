// A game's code in a link, as #game-1-LENGTH-BASE64URL. The 1 is the format's version.
// Any changed parameters follow as a query, ?NAME=VALUE, which older editions ignore.

export const MAX_CODE = 50_000; // characters
const START = "#game-1-";

/**
 * @param {string} code
 * @param {Record<string, string>} [rules]
 */
export function fragmentFor(code, rules = {}) {
  const bytes = Array.from(new TextEncoder().encode(code), (byte) => String.fromCharCode(byte));
  const text = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const query = String(new URLSearchParams(rules));
  return `${START}${text.length}-${text}${query && `?${query}`}`;
}

/** @param {string} fragment */
export function rulesIn(fragment) {
  return Object.fromEntries(new URLSearchParams(fragment.match(/\?.*/)?.[0]));
}

/**
 * The code in a fragment, or null if it is not a game's. A damaged one throws.
 * @param {string} fragment
 */
export function codeIn(fragment) {
  if (!fragment.startsWith(START)) return null;
  const [, length, text] = fragment.slice(START.length).match(/^(\d+)-([\w-]*)/) ?? [];
  // Mail cuts long links short, and half a game might run and give a wrong answer.
  if (text?.length !== Number(length)) throw new Error("The link has been cut short or altered");
  let code = "";
  try {
    const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const decoder = new TextDecoder("utf-8", { fatal: true });
    code = decoder.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    throw new Error("The link has been altered");
  }
  if (code.length > MAX_CODE) throw new Error("The link holds more code than the pad takes");
  return code.replace(/\r\n?/g, "\n");
}
