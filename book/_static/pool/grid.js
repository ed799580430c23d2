// One sheet of a file, as a grid in which cells are coloured in and chosen.

import { make } from "../panel/dom.js";

/**
 * @typedef {object} Tab
 * @property {number} tab Its place in the file.
 * @property {string} name
 * @property {string} suffix What follows a range, to say that it is on this sheet.
 * @property {[number, string][]} columns Each one's number and letters.
 * @property {[number, string[]][]} rows Each one's number and cells.
 * @property {[number, number]} size All of its lines and columns, of which only some may be shown.
 */
/** @typedef {[[number, number, number, number, number], string]} Meant Tab, top, left, bottom, right. */
/** @typedef {[number, number]} Place In the table, where row 0 and column 0 are the headers. */

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /** @type {Place} */
  #first = [1, 1];
  #awaitsLast = false;
  #isTouched = false;

  /**
   * @param {Tab} tab
   * @param {(range: string) => void} [chosen]
   * @param {(strip: string, isOn: boolean) => void} [ticked] Without these, it is only to look at.
   */
  constructor(tab, chosen, ticked) {
    this.tab = tab;
    this.chosen = chosen;
    /** @type {(text: string, words: string) => HTMLElement} */
    const header = (text, words) => {
      if (!ticked) return make("th", "", text);
      const box = Object.assign(make("input"), { type: "checkbox", tabIndex: -1 });
      box.setAttribute("aria-label", `Count ${words}`);
      box.addEventListener("change", () => ticked(`${text}:${text}${tab.suffix}`, box.checked));
      return make("th", "", make("label", "", box, ` ${text}`));
    };
    const letters = tab.columns.map(([, text]) => header(text, `column ${text}`));
    const rows = tab.rows.map(([line, cells]) =>
      make(
        "tr",
        "",
        header(`${line}`, `line ${line}`),
        ...cells.map((text) => make("td", "", text)),
      ),
    );
    const head = make("thead", "", make("tr", "", make("td"), ...letters));
    this.table = make("table", "db-sheet-grid", head, make("tbody", "", ...rows));
    const [lines, columns] = tab.size.map((size) => size.toLocaleString("en-GB"));
    const isCut = tab.size[0] > rows.length || tab.size[1] > letters.length;
    const note = `This sheet has ${lines} lines and ${columns} columns. Only the first are shown.`;
    this.element = make("div", "", make("div", "db-scroll", this.table));
    if (isCut) this.element.append(make("p", "db-help", note));
    if (chosen) this.#listen();
  }

  /**
   * @param {Meant[]} ranges
   * @param {(element: HTMLElement, meaning?: string) => void} colour
   */
  paint(ranges, colour) {
    const { tab, rows, columns } = this.tab;
    const here = ranges.filter(([range]) => range[0] === tab);
    const [canTickLines, canTickColumns] = tickable(here);
    for (const [r, [line]] of rows.entries()) {
      const level = here.filter(([[, top, , bottom]]) => top <= line && line <= bottom);
      this.#tick([r + 1, 0], canTickLines, level.length > 0);
      for (const [c, [at]] of columns.entries()) {
        const meant = level.find(([[, , left, , right]]) => left <= at && at <= right);
        colour(this.#cell([r + 1, c + 1]), meant?.[1]);
      }
    }
    for (const [c, [at]] of columns.entries()) {
      const isOn = here.some(([[, , left, , right]]) => left <= at && at <= right);
      this.#tick([0, c + 1], canTickColumns, isOn);
    }
  }

  forgetChoice() {
    this.#awaitsLast = false;
    for (const cell of this.table.querySelectorAll("[aria-selected]")) {
      cell.removeAttribute("aria-selected");
    }
  }

  /** @param {Place} place */
  #cell([row, column]) {
    return this.table.rows[row]?.cells[column];
  }

  /**
   * @param {Place} place
   * @param {boolean} canTick
   * @param {boolean} isOn
   */
  #tick(place, canTick, isOn) {
    const box = this.#cell(place).querySelector("input");
    if (box) Object.assign(box, { checked: isOn, hidden: !canTick, disabled: !canTick });
  }

  #listen() {
    const { table } = this;
    table.setAttribute("role", "grid");
    table.setAttribute("aria-multiselectable", "true");
    table.setAttribute("aria-label", this.tab.name || "Your cells");
    this.#cell([1, 1]).tabIndex = 0;
    /** @type {(event: Event, act: (place: Place) => void) => void} */
    const onCell = ({ target }, act) => {
      const place = placeOf(target);
      if (place?.[0] && place[1]) act(place);
    };
    table.addEventListener("pointerdown", (event) => {
      this.#isTouched = event.pointerType !== "mouse";
      if (!this.#isTouched) onCell(event, (place) => this.#choose(place, event.shiftKey));
    });
    table.addEventListener("pointerover", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      onCell(event, (place) => this.#choose(place, true));
    });
    // A finger drags to scroll, so it chooses by two taps.
    table.addEventListener("click", (event) => {
      if (!this.#isTouched) return;
      const isLast = this.#awaitsLast;
      onCell(event, (place) => {
        this.#choose(place, isLast);
        this.#awaitsLast = !isLast;
      });
    });
    table.addEventListener("keydown", (event) => {
      const [from, step] = [placeOf(event.target), STEPS[/** @type {keyof STEPS} */ (event.key)]];
      if (event.key === " " && from?.[0] && from[1]) {
        event.preventDefault();
        this.#choose(from, false);
      }
      if (!(from && step)) return;
      event.preventDefault();
      /** @type {Place} */
      const to = [from[0] + step[0], from[1] + step[1]];
      if (!this.#cell(to)) return;
      if (to[0] && to[1]) this.#choose(to, event.shiftKey);
      else this.#cell(to).querySelector("input")?.focus();
    });
  }

  /**
   * @param {Place} place
   * @param {boolean} isLast Whether it ends a range that has been begun.
   */
  #choose(place, isLast) {
    if (!isLast) this.#first = place;
    const [[top, bottom], [left, right]] = [0, 1].map((way) =>
      [this.#first[way], place[way]].sort((a, b) => a - b),
    );
    this.forgetChoice();
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        this.#cell([row, column]).setAttribute("aria-selected", "true");
      }
    }
    this.table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    this.#cell(place).tabIndex = 0;
    this.#cell(place).focus();
    /** @type {(row: number, column: number) => string} */
    const name = (row, column) => this.tab.columns[column - 1][1] + this.tab.rows[row - 1][0];
    this.chosen?.([...new Set([name(top, left), name(bottom, right)])].join(":"));
  }
}

/**
 * @param {EventTarget | null} target
 * @returns {Place | undefined}
 */
function placeOf(target) {
  const cell = target instanceof Element ? target.closest("td, th") : null;
  const row = cell?.closest("tr");
  if (cell instanceof HTMLTableCellElement && row) return [row.rowIndex, cell.cellIndex];
}

/**
 * Whether lines, and whether columns, come and go by a tick. Those that are outcomes or seats do not.
 * @param {Meant[]} ranges
 */
function tickable(ranges) {
  const kinds = new Set(ranges.map(([, meaning]) => meaning));
  const singles = ["winners", "lengths", "scores", "times"];
  const counts = ranges.filter(([, meaning]) => !singles.includes(meaning));
  /** @param {number} start Of the ends to compare: 1 for the top, and 2 for the left. */
  const differ = (start) =>
    counts.some(([a, one]) =>
      counts.some(
        ([b, other]) => one !== other && a[start] <= b[start + 2] && b[start] <= a[start + 2],
      ),
    );
  const isOutOf = kinds.has("played") && counts.every(([a]) => a[2] === counts[0][0][2]);
  const lines = !kinds.has("points-across") && (isOutOf || !differ(2));
  const columns = !kinds.has("points") && !differ(1);
  return [lines && kinds.size > 0, columns && kinds.size > 0];
}
