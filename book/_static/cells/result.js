// Shows what a run gave. The code may have come from a stranger, so all of it is set as text.

import { make } from "../panel/dom.js";

/**
 * @param {import("../panel/python.js").Message} reply
 * @param {import("./cell.js").Cell[]} cells Those that were sent, the one that was run last.
 */
export function result(reply, cells) {
  /** @type {HTMLElement[]} */
  const parts = [reply.printed, reply.value].filter(Boolean).map(text);
  if (reply.latex) parts.push(offered(reply.latex));
  parts.push(...[...(reply.tables ?? [])].flatMap(captioned));
  if (reply.working) {
    const summary = make("summary", "", "Step by step, the classes and the canonical form");
    const fold = make("details", "db-working", summary, ...[...reply.working].flatMap(captioned));
    fold.open = Boolean(reply.unfolded);
    parts.push(fold);
  }
  if (reply.error) parts.push(remark("db-mistake", reply.error, reply, cells));
  if (!parts.length && !reply.game) {
    parts.push(make("p", "", "It ran. Its last line has no value to show."));
  }
  // They come first, since each is a reason to doubt what follows.
  const warnings = [...(reply.warnings ?? [])];
  return [...warnings.map((each) => remark("db-warning", each.text, each, cells)), ...parts];
}

/** @param {unknown} printed */
function text(printed) {
  const box = make("pre", "", String(printed));
  box.tabIndex = 0; // it may scroll
  return box;
}

/** @param {{caption: unknown, rows: unknown[][], latex: unknown}} given */
function captioned({ caption, rows, latex }) {
  const words = make("p", "", String(caption));
  return rows.length ? [words, table(String(caption), rows), offered(latex)] : [words];
}

/** @param {unknown} latex The markup is that of `dicebook/latex.py`. */
function offered(latex) {
  const source = make("code", "db-to-copy", String(latex));
  source.tabIndex = 0;
  const said = make("span", "db-copied");
  said.setAttribute("role", "status");
  const buttons = make("p", "db-buttons", make("button", "db-copy", "Copy the LaTeX"), " ", said);
  return make("details", "db-latex db-copyable", make("summary", "", "LaTeX"), source, buttons);
}

/**
 * @param {string} caption
 * @param {unknown[][]} rows
 */
function table(caption, rows) {
  const lines = rows.map((row, i) =>
    make("tr", "", ...row.map((entry, j) => make(i && j ? "td" : "th", "", String(entry)))),
  );
  const box = make("div", "db-scroll", make("table", "", ...lines));
  box.tabIndex = 0;
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", caption);
  return box;
}

/**
 * An error or a warning, with the reader's line if it has one.
 * @param {string} kind
 * @param {unknown} words
 * @param {import("../panel/python.js").Message} place
 * @param {import("./cell.js").Cell[]} cells
 */
function remark(kind, words, { cell, line, code }, cells) {
  const box = make("div", kind, make("p", "db-error", String(words)));
  const guilty = cells.find((_, number) => number === cell);
  if (!guilty) return box;
  const place = make("p", "", `Line ${line}`);
  if (guilty !== cells.at(-1)) {
    const link = make("a", "", guilty.title.toLowerCase());
    link.href = `#${guilty.element.id}`;
    place.append(" of ", link);
  }
  place.append(":");
  box.append(place, text(code));
  return box;
}
