// A sheet of each group's wins, to download: a tally, or a blank one for a class to fill in.

import { make } from "../panel/dom.js";

/** @typedef {{name: string, wins: (number | string)[]}} Group */

/**
 * The names come last, where none can be taken for a heading such as Total. `classroom/played.py`
 * reads the note, in the files of every release.
 * @param {string} file
 * @param {string[]} outcomes
 * @param {Map<number, Group>} groups By number.
 * @param {{total?: number[], rules?: string}} foot
 */
export function downloadSheet(file, outcomes, groups, { total, rules }) {
  const rows = [
    ["Group", ...outcomes.map(heading), "Name"],
    ...[...groups].map(([number, { name, wins }]) => [`Group ${number}`, ...wins, text(name)]),
    ...(total ? [["Total", ...total]] : []),
    ...(rules ? [[text(`Note: played by ${rules}`)]] : []),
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
