// A sheet of each group's results, to download: a tally, or a blank one for a class to fill in.

import { make } from "../panel/dom.js";

/** @typedef {{number: number, name: string, wins: (number | string)[]}} Group */

/**
 * The names come last, where none can be taken for a heading such as Total. `classroom/played.py`
 * reads the rules from the note's brackets, where they are written as in a link.
 * @param {string} file
 * @param {string[]} outcomes
 * @param {Group[]} groups One may have several rows.
 * @param {{game: string, total?: number[], rules?: import("./record.js").Rules}} foot
 */
export function downloadSheet(file, outcomes, groups, { game, total, rules }) {
  const query = new URLSearchParams({ game, ...rules?.changed });
  const rows = [
    ["Group", ...outcomes.map(heading), "Name"],
    ...groups.map(({ number, name, wins }) => [`Group ${number}`, ...wins, text(name)]),
    ...(total ? [["Total", ...total]] : []),
    ...(rules ? [[text(`Note: played by ${rules.words} [${query}]`)]] : []),
  ];
  const csv = rows.map((row) => `${row.join(",")}\r\n`).join("");
  const link = make("a");
  link.download = file;
  link.href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
  link.click();
}

/** @param {string} outcome A reader's game may give it any words. */
function heading(outcome) {
  return /^(-\d+|[\w ]+)$/.test(outcome) ? outcome : text(outcome);
}

/**
 * A cell that a spreadsheet will not run as a formula.
 * @param {string} name
 */
function text(name) {
  return name && `"${name.replace(/^\s*[=+@-]/, "'$&").replaceAll('"', '""')}"`;
}
