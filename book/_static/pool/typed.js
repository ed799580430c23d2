// Totals, or lists of numbers, that are typed in. Each game keeps its own, whatever the rules become.

import { part } from "../panel/dom.js";

const COUNT = "count_"; // in the address, before an outcome's name
const LISTS = ["lengths", "scores"];
const LONGEST = 4000; // characters of a list, past which a server may refuse the address
const PAUSE = 400;

/** @param {string} name One in the address. Says what kind of results it holds, if any. */
export function recordedIn(name) {
  if (LISTS.includes(name)) return name;
  return name.startsWith(COUNT) ? "outcomes" : "";
}

/** @typedef {import("../panel/python.js").Message} Message */

export class Typed {
  /** @type {Map<string, Record<string, string>>} */
  #games = new Map();
  /** @type {Record<string, string>} */
  #counts = {};
  /** @type {Record<string, string> | null} Counts from a link, which may leave out its zeros. */
  #linked = null;
  /** @type {Map<string, string>} By game and kind of number. */
  #lists = new Map();
  #game = "";
  /** The kind of number on show; none, for counts. */
  #listed = "";

  /**
   * @param {HTMLElement} area
   * @param {(pause?: number) => void} changed
   * @param {string} game The one that the boxes are for at first.
   */
  constructor(area, changed, game) {
    this.boxes = part(area, ".db-counts");
    this.blank = part(this.boxes, ".db-field").cloneNode(true);
    this.field = part(area, ".db-numbers");
    this.list = part(area, "textarea", HTMLTextAreaElement);
    this.#games.set(game, this.#counts);
    this.list.addEventListener("input", () => {
      this.#lists.set(`${this.#game} ${this.#listed}`, this.list.value);
      changed(PAUSE);
    });
    this.boxes.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#counts[target.name] = target.value;
      changed(PAUSE);
    });
    part(area, ".db-clear").addEventListener("click", () => {
      const counts = Object.fromEntries(Object.keys(this.#counts).map((o) => [o, ""]));
      if (this.#listed) this.#lists.delete(`${this.#game} ${this.#listed}`);
      else this.settle({ counts });
      changed();
    });
  }

  get #inputs() {
    return [...this.boxes.querySelectorAll("input")];
  }

  /**
   * @param {string} game
   * @param {Record<string, string>} given
   */
  readAddress(game, given) {
    const pairs = Object.entries(given).filter(([name]) => name.startsWith(COUNT));
    this.#linked = Object.fromEntries(pairs.map(([name, n]) => [name.slice(COUNT.length), n]));
    this.#games.set(game, this.#linked);
    this.#counts = this.#linked;
    for (const kind of LISTS) this.#lists.set(`${game} ${kind}`, given[kind] ?? "");
    this.#fill();
  }

  /** Only numbers go into the address, in case a name has been typed in the wrong place. */
  address() {
    if (this.#listed) {
      const list = this.list.value.trim().replace(/\s+/g, " ");
      return /^[\d .,;=/-]+$/.test(list) && list.length < LONGEST ? { [this.#listed]: list } : {};
    }
    const shown = this.#isLinked ? [] : this.#inputs.map(({ name }) => [name, ""]);
    const numbers = Object.entries(this.#counts).filter(([, n]) => /^[\d\s.,-]+$/.test(n));
    if (!numbers.length) return {};
    return Object.fromEntries([...shown, ...numbers].map(([name, n]) => [COUNT + name, n]));
  }

  get #isLinked() {
    return this.#linked === this.#counts;
  }

  request() {
    if (this.#listed) return { numbers: this.list.value, how: "typed" };
    return { counts: this.#counts, whole: this.#isLinked, how: "typed" };
  }

  /**
   * @param {string} game
   * @param {import("./check.js").Outcome[]} outcomes
   */
  showGame(game, outcomes) {
    this.#game = game;
    this.#counts = this.#games.get(game) ?? {};
    this.#games.set(game, this.#counts);
    this.#askFor(outcomes);
  }

  /** @param {import("./check.js").Recorded} recorded */
  showRecorded({ name, about = "" }) {
    this.#listed = about ? name : "";
    this.field.hidden = !about;
    this.boxes.hidden = Boolean(about);
    part(this.field, "label").textContent = about;
    const list = this.#lists.get(`${this.#game} ${name}`) ?? "";
    if (this.list.value !== list) this.list.value = list;
  }

  /**
   * @param {Message} reply
   * @param {boolean} isMine
   */
  follow({ outcomes, counts }, isMine) {
    if (isMine && !this.#listed && this.#isLinked) {
      Object.assign(this.#counts, counts);
      this.#linked = null;
    }
    this.#askFor(outcomes);
  }

  /** @param {Message} answer */
  settle({ counts }) {
    Object.assign(this.#counts, counts);
    this.#fill();
  }

  #fill() {
    for (const input of this.#inputs) {
      const count = this.#counts[input.name] ?? "";
      if (input.value !== count) input.value = count;
    }
  }

  /** @param {import("./check.js").Outcome[]} outcomes */
  #askFor(outcomes) {
    const [wanted, inputs] = [outcomes.map(({ name }) => name), this.#inputs];
    if (String(wanted) !== String(inputs.map(({ name }) => name))) {
      const focused = inputs.find((input) => input === document.activeElement)?.name;
      this.boxes.replaceChildren(...outcomes.map((outcome, at) => this.#box(outcome, at)));
      this.#inputs.find(({ name }) => name === focused)?.focus();
    }
    this.#fill();
  }

  /**
   * @param {import("./check.js").Outcome} outcome
   * @param {number} at
   */
  #box({ name, label }, at) {
    const box = /** @type {HTMLElement} */ (this.blank.cloneNode(true));
    const [input, words] = [
      part(box, "input", HTMLInputElement),
      part(box, "label", HTMLLabelElement),
    ];
    input.id = words.htmlFor = `db-count-${at}`;
    input.name = name;
    input.setAttribute("aria-describedby", `${input.id}-error`);
    part(box, ".db-error").id = `${input.id}-error`;
    words.textContent = label;
    return box;
  }
}
