// A game's title and rules, read from the text of its code, since a link's code must not yet run.
// It knows only the usual ways to write them. After Run, the panel shows what Python finds.

const SKIPPED = String.raw`(?:\s|#.*\n)*`; // blank lines and comments
const STRING = String.raw`[rRuU]?("""|'''|"|')((?:\\[^]|[^\\])*?)\1`;
const DOCSTRING = new RegExp(`^${SKIPPED}${STRING}`);
const CLASS = /^class +([\p{L}\p{N}_]+) *\(([^()]*)\) *:/gmu;

/**
 * @param {string} code
 * @returns {{title: string, rules: string[]}} The title is empty if the code gives none.
 */
export function about(code) {
  /** @type {Map<string, string[]>} The rules of each game's class. A variant inherits them. */
  const games = new Map([["Game", []]]);
  let last = "";
  for (const { 0: line, 1: name, 2: bases, index } of code.matchAll(CLASS)) {
    const base = bases.split(/[\s,.]+/).find((each) => games.has(each));
    if (!base) continue;
    games.set(name, docstring(code.slice(index + line.length)) ?? games.get(base) ?? []);
    last = name;
  }
  if (last) return { title: titleOf(last), rules: games.get(last) ?? [] };
  return { title: code.match(/^\s*# (.*)/)?.[1].trim() ?? "", rules: docstring(code) ?? [] };
}

/**
 * Its paragraphs, if this code begins with one.
 * @param {string} code
 */
function docstring(code) {
  const text = code.match(DOCSTRING)?.[2].replace(/\\(["'\\\n])/g, "$1");
  const paragraphs = text?.split(/\n\s*\n/).map((each) => each.replace(/\s+/g, " ").trim());
  return paragraphs?.filter(Boolean);
}

/** @param {string} name As `title_of` in `games/declared.py` parts it. */
function titleOf(name) {
  return name
    .replace(/[^A-Z_](?=[A-Z])|[A-Z](?=[A-Z][a-z])|[a-z](?=\d)/gu, "$& ")
    .replace(/[_ ]+/g, " ")
    .replace(/(?<= )(A|An|And|At|For|In|Of|On|Or|The|To|With)(?= )/g, (word) => word.toLowerCase())
    .trim();
}
