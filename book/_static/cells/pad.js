// The scratch pad. Each starter game is a cell of its own, so choosing another loses nothing.

import { replaceAddress } from "../panel/address.js";
import { make, part } from "../panel/dom.js";
import { keep, keptNames, recall, recallJson } from "../panel/saved.js";
import { about } from "./about.js";
import { Cell, python } from "./cell.js";
import { codeIn, fragmentFor, MAX_CODE, rulesIn } from "./link.js";
import { OwnGame } from "./own.js";

const WARNING =
  "This code came from a link, not from the book. It runs only when you press Run, " +
  "so read it first, and run it only if you trust it.";

export class Pad {
  /** @type {Map<string, OwnGame>} By cell, for those whose last run gave a game. */
  #games = new Map();
  /** @type {Map<string, Record<string, string>>} Parameters from a link, until its game is run. */
  #linkedRules = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.chooser = part(element, "select", HTMLSelectElement);
    this.notice = part(element, ".db-linked");
    this.about = part(element, ".db-about");
    this.runLink = part(element, ".db-run-link");
    this.place = part(element, ".db-own-place");
    this.share = part(element, ".db-share");
    this.blank = part(element, ".db-cell").cloneNode(true);
    /** @type {Map<string, Cell>} */
    this.cells = new Map();
    for (const starter of element.querySelectorAll(".db-cell")) {
      this.#add(/** @type {HTMLElement} */ (starter));
    }
    this.#addKept();
    this.#show(recall("pad") ?? "");
    this.chooser.addEventListener("change", () => {
      // Or a reload would go back to the link's game.
      if (this.#isLinked) this.#writeLink(this.chooser.value);
      else replaceAddress({ hash: "scratch-pad" });
      keep("pad", this.chooser.value);
      this.#show(this.chooser.value);
    });
    part(this.share, "button").addEventListener("click", () => this.#copyLink());
    part(this.runLink, "button").addEventListener("click", () => this.#runFromTop());
    document.addEventListener("db-edited", () => {
      this.#offer("");
      this.#introduce();
    });
    // The link on offer would have the old parameters.
    for (const kind of ["input", "click"]) this.place.addEventListener(kind, () => this.#offer(""));
    addEventListener("hashchange", () => this.#followLink());
    this.#followLink();
  }

  get #isLinked() {
    return !this.chooser.value.startsWith("code-");
  }

  /** @param {HTMLElement} element */
  #add(element) {
    const cell = new Cell(element, [], (run) => this.#showGame(element.id, run));
    this.cells.set(element.id, cell);
    this.chooser.add(new Option(cell.title, element.id));
  }

  /** The games from links that the reader has edited. Each is kept under its link's fragment. */
  #addKept() {
    for (const name of keptNames()) {
      try {
        this.#addLinked(`#${name}`);
      } catch {
        // A damaged name must not take the whole pad with it.
      }
    }
  }

  /** @param {string} id */
  #show(id) {
    if (this.cells.has(id)) this.chooser.value = id;
    for (const [other, cell] of this.cells) cell.element.hidden = other !== this.chooser.value;
    for (const game of this.#games.values()) game.putAway();
    this.place.append(this.#games.get(this.chooser.value)?.element ?? "");
    this.#warn(this.#isLinked ? WARNING : "");
    this.#introduce();
    this.#offer("");
  }

  /**
   * @param {string} id
   * @param {{code: string, game: import("../panel/python.js").Message}} [run]
   */
  #showGame(id, run) {
    const old = this.#games.get(id);
    old?.close();
    this.#games.delete(id);
    this.#offer("");
    if (!run) return;
    const game = new OwnGame(python, run.code, run.game, () => this.#keepForm(id));
    this.#games.set(id, game);
    if (id === this.chooser.value) this.place.append(game.element);
    const earlier = old?.filledIn ?? recallJson(`${id}:form`);
    game.start(this.#linkedRules.get(id) ?? game.rulesFrom(earlier));
    this.#linkedRules.delete(id);
    this.#keepForm(id);
    this.#introduce();
  }

  /**
   * For a reload. A link must always open on its own rules, so there they go in the address.
   * @param {string} id
   */
  #keepForm(id) {
    const game = this.#games.get(id);
    if (game && id.startsWith("code-")) keep(`${id}:form`, JSON.stringify(game.filledIn));
    else if (game && location.hash.startsWith(`#${id}`)) this.#writeLink(id);
  }

  /** @param {string} id */
  #writeLink(id) {
    const rules = this.#games.get(id)?.rules ?? this.#linkedRules.get(id);
    replaceAddress({ hash: fragmentFor(codeIn(`#${id}`) ?? "", rules) });
  }

  /** A game from a link opens on its title and rules. */
  #introduce() {
    this.about.hidden = this.runLink.hidden = !this.#isLinked;
    if (!this.#isLinked) return;
    const { title, rules } = about(this.cells.get(this.chooser.value)?.code ?? "");
    const changed = Object.entries(this.#linkedRules.get(this.chooser.value) ?? {});
    const values = changed.map(([name, value]) => `${name} = ${value}`).join("; ");
    if (values) rules.push(`This link plays it with ${values}.`);
    this.about.replaceChildren(
      make("h3", "db-own-title", title || "A game from a link"),
      ...rules.map((paragraph) => make("p", "", paragraph)),
    );
  }

  /** The code may be long, so go to where its progress and its result will show. */
  #runFromTop() {
    const cell = this.cells.get(this.chooser.value);
    if (!cell) return;
    cell.runButton.focus({ preventScroll: true });
    cell.runButton.scrollIntoView({ block: "start", behavior: "instant" });
    cell.run();
  }

  /** @param {string} text */
  #warn(text) {
    this.notice.textContent = text;
    this.notice.hidden = !text;
  }

  #followLink() {
    try {
      const id = this.#addLinked(location.hash) ?? location.hash.slice(1);
      if (!this.cells.has(id)) return;
      const rules = rulesIn(location.hash);
      if (Object.keys(rules).length) this.#linkedRules.set(id, rules);
      else this.#linkedRules.delete(id);
      this.#show(id);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#show(recall("pad") ?? this.chooser.options[0].value);
      this.#warn(`${message}, so its game is not shown. Ask for the link again.`);
    }
    this.element.scrollIntoView({ block: "start", behavior: "instant" });
  }

  /**
   * List the game in a fragment, and give its id; or null, if the fragment is not a game's.
   * @param {string} fragment
   */
  #addLinked(fragment) {
    const code = codeIn(fragment);
    if (code === null) return null;
    const id = fragmentFor(code).slice(1);
    if (this.cells.has(id)) return id;
    const element = /** @type {HTMLElement} */ (this.blank.cloneNode(true));
    for (const copied of element.querySelectorAll("[id]")) copied.removeAttribute("id");
    element.id = id;
    element.dataset.title = part(element, ".db-cell-title").textContent = this.#titleFor(code);
    element.classList.add("db-from-link");
    element.querySelector(".cell_output")?.remove();
    part(element, ".cell_input pre").textContent = code;
    this.place.before(element);
    this.#add(element);
    return id;
  }

  /** @param {string} code It is named by its title, or else by its first line. */
  #titleFor(code) {
    const line = about(code).title || code.replace(/^[#\s]+/, "").split("\n")[0];
    const title = `From a link: ${line.length > 40 ? `${line.slice(0, 40)}…` : line}`;
    const alike = [...this.cells.values()].filter((cell) => cell.title.startsWith(title));
    return alike.length ? `${title} (${alike.length + 1})` : title;
  }

  async #copyLink() {
    const code = this.cells.get(this.chooser.value)?.code ?? "";
    if (code.length > MAX_CODE) {
      this.#offer("", `A link holds up to ${MAX_CODE.toLocaleString("en")} characters of code.`);
      return;
    }
    const id = this.chooser.value;
    const rules = this.#linkedRules.get(id) ?? this.#games.get(id)?.rules;
    const link = `${location.origin}${location.pathname}${fragmentFor(code, rules)}`;
    try {
      await navigator.clipboard.writeText(link);
      this.#offer(link, "Copied. Whoever opens it sees your code, and chooses whether to run it.");
    } catch {
      // A page on a classroom network has no clipboard.
      this.#offer(link, "Copy the link from the box.");
      part(this.share, "input", HTMLInputElement).select();
    }
  }

  /** @param {string} link */
  #offer(link, words = "") {
    part(this.share, "input", HTMLInputElement).value = link;
    part(this.share, ".db-field").hidden = !link;
    part(this.share, ".db-help").textContent = words;
  }
}
