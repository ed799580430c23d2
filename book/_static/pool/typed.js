// Totals that are typed in. Each game keeps its own, by outcome, whatever the rules become.

import { part } from "../panel/dom.js";

export const COUNT = "count_"; // in the address, before an outcome's name
const PAUSE = 400;

/** @typedef {import("../panel/python.js").Message} Message */

export class Typed {
  /** @type {Map<string, Record<string, string>>} */
  #games = new Map();
  /** @type {Record<string, string>} */
  #counts = {};
  /** @type {Record<string, string> | null} Counts from a link, which may leave out its zeros. */
  #linked = null;

  /**
   * @param {HTMLElement} area
   * @param {(pause?: number) => void} changed
   * @param {string} game The one that the boxes are for at first.
   */
  constructor(area, changed, game) {
    this.boxes = part(area, ".db-counts");
    this.blank = part(this.boxes, ".db-field").cloneNode(true);
    this.#games.set(game, this.#counts);
    this.boxes.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#counts[target.name] = target.value;
      changed(PAUSE);
    });
    part(area, ".db-clear").addEventListener("click", () => {
      this.settle({ counts: Object.fromEntries(Object.keys(this.#counts).map((o) => [o, ""])) });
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
    this.#fill();
  }

  /** Only numbers go into the address, in case a name has been typed in the wrong place. */
  address() {
    const shown = this.#isLinked ? [] : this.#inputs.map(({ name }) => [name, ""]);
    const numbers = Object.entries(this.#counts).filter(([, n]) => /^[\d\s.,-]+$/.test(n));
    if (!numbers.length) return {};
    return Object.fromEntries([...shown, ...numbers].map(([name, n]) => [COUNT + name, n]));
  }

  get #isLinked() {
    return this.#linked === this.#counts;
  }

  request() {
    return { counts: this.#counts, whole: this.#isLinked, how: "typed" };
  }

  /**
   * @param {string} game
   * @param {import("./check.js").Outcome[]} outcomes
   */
  showGame(game, outcomes) {
    this.#counts = this.#games.get(game) ?? {};
    this.#games.set(game, this.#counts);
    this.#askFor(outcomes);
  }

  /**
   * @param {Message} reply
   * @param {boolean} isMine
   */
  follow({ outcomes, counts }, isMine) {
    if (isMine && this.#isLinked) {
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
