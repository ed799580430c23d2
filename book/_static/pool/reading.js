// How a file is read: the teacher sees it, may correct it, and accepts it before any verdict.

import { button, make, part } from "../panel/dom.js";
import { Grid } from "./grid.js";

const HUES = [140, 35, 210, 300, 60, 0, 180, 255];
const PRINTED_LINES = 60;

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {import("./grid.js").Tab} Tab */
/** @typedef {{cells: string[], meanings: string[]}} Spelt As the command's --cells and --as. */

export class Reading {
  /** @type {{reading?: Spelt, edits: string[], accepted?: string}} Empty, it asks for a proposal. */
  #wanted = { edits: [] };
  /** @type {(Spelt | undefined)[]} */
  #earlier = [];
  /** @type {Message} Python's last word on it. */
  #sheet = {};
  /** @type {Map<number, Grid>} Each is made when it is first looked at. */
  #grids = new Map();
  /** @type {Grid | undefined} */
  #grid;
  /** Whether another reading has been picked, whose cells may be on another sheet. */
  #hasJumped = false;

  /**
   * @param {HTMLElement} area
   * @param {() => void} changed
   */
  constructor(area, changed) {
    this.area = area;
    this.changed = changed;
    this.tools = part(area, "details", HTMLDetailsElement);
    this.range = part(area, ".db-range", HTMLInputElement);
    this.meaning = part(area, "select", HTMLSelectElement);
    this.refusal = part(area, ".db-error");
    this.sentence = part(area, ".db-sentence");
    this.accept = part(area, ".db-accept");
    this.accept.addEventListener("click", () => {
      this.#wanted.accepted = this.#sheet.sentence;
      changed();
    });
    part(area, "form").addEventListener("submit", (event) => {
      event.preventDefault();
      const range = this.range.value.trim();
      if (range) this.#edit(`${range}${this.#grid?.tab.suffix}=${this.meaning.value}`);
      else this.refusal.textContent = "First choose some cells, or type their range.";
      this.#grid?.forgetChoice();
    });
    part(area, ".db-step-back").addEventListener("click", () => {
      if (!this.#earlier.length) return;
      this.#wanted = { reading: this.#earlier.pop(), edits: [] };
      changed();
    });
    part(area, ".db-afresh").addEventListener("click", () =>
      this.#use({ cells: [], meanings: [] }),
    );
  }

  request() {
    return this.#wanted;
  }

  close() {
    this.area.hidden = true;
    [this.#wanted, this.#earlier, this.#grid] = [{ edits: [] }, [], undefined];
    this.#grids.clear();
    this.range.value = "";
    this.tools.open = false;
  }

  /**
   * @param {Message | undefined} sheet
   * @param {boolean} isAccepted
   */
  show(sheet, isAccepted) {
    this.area.hidden = !sheet;
    if (!sheet) return;
    this.#sheet = sheet;
    if (this.#wanted.reading || this.#wanted.edits.length) {
      if (this.#wanted.edits.length) this.#earlier.push(this.#wanted.reading);
      this.#wanted = { ...this.#wanted, reading: sheet.reading, edits: [] };
    }
    const first = sheet.tabs.find((/** @type {Tab} */ tab) => this.#isCounted(tab));
    const stays = this.#grid && (this.#isCounted(this.#grid.tab) || !this.#hasJumped || !first);
    this.#hasJumped = false;
    this.#open(stays && this.#grid ? this.#grid.tab : (first ?? sheet.tabs[0]));
    this.#offerMeanings();
    this.#list(".db-colours", this.#legend());
    this.refusal.textContent = sheet.refusal ?? "";
    const doubts = sheet.doubts.map((/** @type {string} */ doubt) => make("li", "", doubt));
    this.#list(".db-doubts ul", doubts);
    part(this.area, ".db-doubts").hidden = isAccepted || !doubts.length;
    part(this.area, ".db-doubts p").textContent = this.#wanted.reading
      ? "These were the doubts before your changes."
      : "Please check this first.";
    const nothing =
      "No games are counted yet. Choose the cells that hold your results, and mark them.";
    this.sentence.textContent = sheet.problem ?? (sheet.sentence ? `${sheet.sentence}.` : nothing);
    this.tools.open ||= !sheet.sentence;
    this.accept.hidden = !sheet.sentence;
    this.accept.setAttribute("aria-disabled", String(isAccepted)); // it must keep the keyboard
    this.accept.textContent = isAccepted
      ? "Accepted: the verdict is below"
      : "Yes, check these results";
    part(this.area, ".db-step-back").setAttribute("aria-disabled", String(!this.#earlier.length));
    this.#offerAnswers(isAccepted);
  }

  /** The counted sheets, for the printed report. */
  onPaper() {
    const paper = make("div", "db-on-paper", make("p", "", make("b", "", "What was counted")));
    paper.append(make("ul", "db-colours", ...this.#legend()));
    for (const tab of this.#sheet.tabs.filter((/** @type {Tab} */ t) => this.#isCounted(t))) {
      const grid = new Grid({ ...tab, rows: tab.rows.slice(0, PRINTED_LINES) });
      grid.paint(this.#sheet.ranges, this.#colour);
      paper.append(make("p", "", tab.suffix && tab.name), grid.element);
    }
    return paper;
  }

  /** @param {Spelt} reading */
  #use(reading) {
    this.#earlier.push(this.#wanted.reading);
    [this.#wanted, this.#hasJumped] = [{ reading, edits: [] }, true];
    this.changed();
  }

  /** @param {string} edit They wait their turn, so that none is lost while Python is busy. */
  #edit(edit) {
    this.#wanted = { reading: this.#wanted.reading, edits: [...this.#wanted.edits, edit] };
    this.changed();
  }

  /** @param {Tab} tab */
  #isCounted({ tab }) {
    return this.#sheet.ranges.some((/** @type {import("./grid.js").Meant} */ [r]) => r[0] === tab);
  }

  /** @param {Tab} tab */
  #open(tab) {
    const grid =
      this.#grids.get(tab.tab) ??
      new Grid(
        tab,
        (range) => {
          this.range.value = range;
          this.tools.open = true;
        },
        (strip, isOn) => this.#edit(isOn ? strip : `${strip}=nothing`),
      );
    this.#grids.set(tab.tab, grid);
    if (grid !== this.#grid) this.#list(".db-cells-read", [grid.element]);
    this.#grid = grid;
    grid.paint(this.#sheet.ranges, this.#colour);
    const tabs = this.#sheet.tabs.map((/** @type {Tab} */ each) => {
      const choice = button(`${each.name}${this.#isCounted(each) ? " ✓" : ""}`, () =>
        this.#open(each),
      );
      choice.setAttribute("aria-pressed", String(each.tab === tab.tab));
      return choice;
    });
    this.#list(".db-tabs", tabs.length > 1 ? tabs : []);
  }

  /** @type {(element: HTMLElement, meaning?: string) => void} */
  #colour = (element, meaning) => {
    const at = this.#sheet.meanings.findIndex((/** @type {string[]} */ [name]) => name === meaning);
    element.classList.toggle("db-read", at >= 0);
    if (at >= 0) element.style.setProperty("--db-hue", String(HUES[at % HUES.length]));
  };

  #legend() {
    return Object.entries(this.#sheet.how ?? {}).map(([meaning, words]) => {
      const item = make("li", "", String(words));
      this.#colour(item, meaning);
      return item;
    });
  }

  #offerMeanings() {
    const { value } = this.meaning;
    const all = [...this.#sheet.meanings, ["nothing", "nothing to count"]];
    this.meaning.replaceChildren(...all.map(([name, words]) => new Option(words, name)));
    this.meaning.value = all.some(([name]) => name === value) ? value : "winners";
  }

  /** @param {boolean} isAccepted */
  #offerAnswers(isAccepted) {
    const { answers = [], likely, reading } = this.#sheet;
    const words = answers.map((/** @type {string[]} */ [meaning, said]) =>
      button(`It means ${meaning}`, () =>
        this.#use({ ...reading, meanings: [...reading.meanings, said] }),
      ),
    );
    this.#list(".db-meanings", words);
    const others = likely.filter(
      (/** @type {Message} */ each) => JSON.stringify(each.reading) !== JSON.stringify(reading),
    );
    const choices = others.map((/** @type {Message} */ each) => {
      const choice = button(each.sentence, () => this.#use(each.reading));
      choice.append(make("small", "", Object.values(each.how).join("; ")));
      return choice;
    });
    this.#list(".db-likely .db-buttons", choices);
    part(this.area, ".db-likely").hidden = isAccepted || !choices.length;
  }

  /**
   * If the keyboard is on one of the old items, it moves on to the next thing to press.
   * @param {string} selector
   * @param {HTMLElement[]} items
   */
  #list(selector, items) {
    const list = part(this.area, selector);
    const at = [...list.children].findIndex((item) => item.matches(":focus"));
    list.replaceChildren(...items);
    if (at < 0) return;
    const next = selector === ".db-tabs" ? items[at] : this.accept.hidden ? items[0] : this.accept;
    (next ?? this.range).focus();
  }
}
