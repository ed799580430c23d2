// The tally's chart: a column of wins for each outcome, and a line where the exact chance puts it.

import { make } from "../panel/dom.js";

const FLOOR = 5; // the least that the tallest column could stand for, so that first wins look small

/**
 * Numbers as the columns of a chart. Until Python has given the bands, each has its own.
 * @param {Map<string, number>} numbers How often each came up.
 * @param {import("./check.js").Recorded} recorded
 * @returns {[import("./check.js").Outcome[], Map<string, number>]}
 */
export function inBands(numbers, { cuts, bands }) {
  if (!cuts || !bands) {
    const names = [...numbers.keys()].sort((a, b) => Number(a) - Number(b));
    return [names.map((name) => ({ name, label: name, chance: 0 })), numbers];
  }
  const wins = new Map();
  for (const [number, times] of numbers) {
    const [name] = bands[cuts.filter((cut) => cut <= Number(number)).length];
    wins.set(name, (wins.get(name) ?? 0) + times);
  }
  return [bands.map(([name, chance]) => ({ name, label: name, chance })), wins];
}

/**
 * @param {HTMLElement} chart
 * @param {import("./check.js").Outcome[]} outcomes
 * @param {Map<string, number>} wins
 * @param {boolean} reveal Whether to show the exact chances.
 * @param {boolean} crowded Whether there is room only for short labels.
 * @param {string} [across] What the numbers are, if the columns are bands of them.
 */
export function drawHistogram(chart, outcomes, wins, reveal, crowded, across = "") {
  const counts = outcomes.map(({ name }) => wins.get(name) ?? 0);
  const games = counts.reduce((sum, count) => sum + count, 0);
  const expected = outcomes.map(({ chance }) => (reveal ? games * chance : 0));
  const top = Math.max(FLOOR, ...counts, ...expected);
  const shown = reveal && games > 0;
  const columns = outcomes.map(({ name, label }, at) => {
    const bar = make("span", "db-won", make("b", "", counts[at] ? String(counts[at]) : ""));
    const line = make("span", "db-expected");
    bar.style.height = `${(100 * counts[at]) / top}%`;
    line.style.bottom = `${(100 * expected[at]) / top}%`;
    const plot = make("span", "db-plot", bar, ...(shown ? [line] : []));
    return make("div", "", plot, crowded ? name : label);
  });
  const s = games === 1 ? "" : "s";
  const so = across ? `${games} result${s}` : `Results of ${games} game${s}`;
  const title = games ? so : `${across ? "Add each number" : "Tap each win"} as it comes`;
  const key = shown ? [make("span", "db-key", "expected from the theoretical chances")] : [];
  chart.replaceChildren(
    make("p", "", make("b", "", title), ...key),
    make("div", across ? "db-columns db-bands" : "db-columns", ...columns),
  );
  if (across) chart.append(make("div", "db-columns", across));
  if (crowded && outcomes[0].label !== outcomes[0].name)
    chart.append(make("div", "db-columns", `Winning ${outcomes[0].label.split(" ")[0]}`));
  const said = outcomes.map(
    ({ label }, at) =>
      `${label}: ${counts[at]}${shown ? `, expected ${expected[at].toFixed(1)}` : ""}`,
  );
  chart.setAttribute("aria-label", `${title}. ${said.join("; ")}.`);
}
