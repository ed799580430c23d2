// Playing. The page keeps only a seed and the actions so far; Python replays them and draws.

import { make, part } from "./dom.js";
import { Film } from "./film.js";
import { setMarkup } from "./markup.js";
import { FullScreen } from "./screen.js";
import { Status } from "./status.js";

/** @typedef {import("./python.js").Message} Message */
/** @typedef {{do: "play" | "many", seed: number, actions: [string, number[]][]}} Game */

/** An opponent's roll stays this much longer, since its choice has to be read too. */
const LINGER = 1.5;

export class Play {
  /** @type {Game | null} What is on show. An opening is no game yet, since it suits any seed. */
  #game = null;
  /** Whether what is on show was drawn for other rules. */
  #isStale = false;
  /** @type {Game | null} What Python has been asked for, if it has not yet answered. */
  #asked = null;
  #buttonsAreNew = false;
  #latest = 0;
  #running = false;
  #timer = 0;

  /**
   * @param {HTMLElement} area
   * @param {import("./solver.js").Solver} solver
   * @param {() => boolean} oddsShown
   */
  constructor(area, solver, oddsShown) {
    this.area = area;
    this.solver = solver;
    this.oddsShown = oddsShown;
    this.stage = part(area, ".db-stage");
    this.dice = part(area, ".db-dice");
    this.aside = part(area, ".db-aside");
    this.message = part(area, ".db-message");
    this.hint = part(area, ".db-hint");
    this.actions = part(area, ".db-actions");
    this.auto = part(area, ".db-auto");
    this.speed = part(area, ".db-speed", HTMLSelectElement);
    this.film = new Film(part(area, ".db-film"));
    this.status = new Status(area, { stopped: "Cancelled.", otherwise: "play on a printed board" });
    this.status.cancel.addEventListener("click", () => solver.stop());
    part(area, ".db-start").addEventListener("click", () => this.#start("play"));
    part(area, ".db-many").addEventListener("click", () => this.#start("many"));
    this.actions.addEventListener("click", ({ target, detail }) => {
      // The rest of a double click was meant for the button that stood here before.
      if (!(target instanceof HTMLButtonElement) || (this.#buttonsAreNew && detail > 1)) return;
      this.#buttonsAreNew = false;
      this.#run(false);
      this.#act(target.value);
    });
    this.auto.addEventListener("click", ({ detail }) => detail < 2 && this.#toggleRunning());
    this.speed.addEventListener("change", () => this.#goOn());
    this.stage.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement && target.matches(".db-tile"))) return;
      target.setAttribute("aria-pressed", String(target.getAttribute("aria-pressed") !== "true"));
    });
    const isPage = document.documentElement.dataset.show === "play";
    area.classList.toggle("db-projected", isPage);
    /** @type {FullScreen} */
    this.screen = new FullScreen(area, () => {
      area.classList.toggle("db-projected", isPage || this.screen.isOn);
      this.startIfEmpty();
    });
  }

  pause() {
    this.#run(false);
  }

  /** End the game. Its board stays until there is another, so that the page does not jump. */
  clear() {
    if (this.#game) this.actions.replaceChildren();
    this.#latest++;
    this.#game = this.#asked = null;
    this.#isStale = true;
    this.#run(false);
    this.film.clear();
    this.status.idle();
    for (const box of [this.dice, this.aside, this.message, this.hint]) box.replaceChildren();
  }

  /** @param {Message} opening Shown unless a game is under way. */
  open(opening) {
    if (this.#game) return;
    this.message.textContent = opening.message;
    this.message.classList.remove("db-error");
    this.#draw(opening, []);
  }

  startIfEmpty() {
    if (!this.#game && !this.#asked) this.#show(fresh("play"));
  }

  /** Draw the same game again, since the odds have been hidden or shown. */
  redraw() {
    const game = this.#asked ?? this.#game;
    if (game) this.#show(game, this.#picked());
  }

  /** @param {Game["do"]} kind */
  async #start(kind, running = false) {
    this.clear();
    this.#run(running);
    this.status.bringIntoView();
    const pressed = document.activeElement;
    if (!(await this.#show(fresh(kind)))) return;
    (kind === "many" ? this.film.area : this.actions).scrollIntoView({ block: "nearest" });
    if (!running && kind === "play" && document.activeElement === pressed) this.#focusNext();
  }

  /** @param {string} action */
  #act(action) {
    // The projector asks for an empty game as it opens, and a first press need not wait for that.
    if (this.#asked && (this.#game || this.#asked.actions.length)) return;
    const game = this.#game ?? fresh("play");
    /** @type {Game["actions"]} */
    let actions = [...game.actions, [action, this.#picked()]];
    // The button was made for other rules. If it was the only one, it can only have meant "go on".
    if (this.#isStale) actions = this.actions.children.length === 1 ? [["auto", []]] : [];
    this.#show({ ...game, actions });
  }

  #picked() {
    const tiles = [...this.stage.querySelectorAll('[aria-pressed="true"]')];
    return tiles.map((tile) => Number(tile.getAttribute("value")));
  }

  /**
   * Says whether it was shown.
   * @param {Game} game
   * @param {number[]} [picked] Tiles that stay picked.
   */
  async #show(game, picked = []) {
    const ticket = ++this.#latest;
    this.#asked = game;
    const view = await this.solver.ask({ ...game, odds: this.oddsShown() }, this.status);
    if (ticket !== this.#latest) return false;
    this.#asked = null;
    if (view) this.message.textContent = view.error ?? view.message;
    this.message.classList.toggle("db-error", Boolean(view?.error));
    if (!view || view.error) {
      this.#run(false);
      return false;
    }
    if (view.frames) {
      this.actions.replaceChildren();
      this.film.show(view, game !== this.#game);
    } else this.#draw(view, picked);
    this.#game = game;
    this.#goOn();
    return true;
  }

  /**
   * @param {Message} view
   * @param {number[]} picked
   */
  #draw(view, picked) {
    this.#isStale = false;
    setMarkup(this.stage, view.board);
    for (const tile of picked) {
      this.stage.querySelector(`[value="${tile}"]:enabled`)?.setAttribute("aria-pressed", "true");
    }
    setMarkup(this.dice, view.dice);
    setMarkup(this.aside, view.aside);
    this.hint.textContent = view.advice;
    // A button that is still wanted stays, so that the keyboard and a quick finger keep their place.
    const offered = [...this.actions.querySelectorAll("button")].map((b) => [
      b.value,
      b.textContent,
    ]);
    if (JSON.stringify(offered) === JSON.stringify(Object.entries(view.actions))) return;
    this.#buttonsAreNew = true;
    const hadKeyboard = this.actions.contains(document.activeElement);
    const buttons = Object.entries(view.actions).map(([value, label]) =>
      Object.assign(make("button", "", label), { type: "button", value }),
    );
    // Among a game's options, a darker button would look like advice.
    const leads = !("option-0" in view.actions || "auto" in view.actions);
    buttons[0]?.toggleAttribute("data-leads", leads);
    this.actions.replaceChildren(...buttons);
    if (hadKeyboard) this.#focusNext();
  }

  /** Never to a tile or to "New game", where one Enter too many would do harm. */
  #focusNext() {
    const picking = this.stage.querySelector(".db-tile:enabled")?.closest(".db-box");
    const next = picking ?? this.actions.querySelector("button") ?? this.message;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #toggleRunning() {
    if (this.#running) this.#run(false);
    else if (this.#isStale || !this.actions.children.length) this.#start("play", true);
    else {
      this.#run(true);
      this.#act("auto");
    }
  }

  /** @param {boolean} running */
  #run(running) {
    this.#running = running;
    clearTimeout(this.#timer);
    this.area.classList.toggle("db-running", running);
    this.auto.textContent = running ? "Pause" : "Play by itself";
    // A screen reader could not keep up with every roll.
    this.message.setAttribute("aria-live", running ? "off" : "polite");
  }

  #goOn() {
    // Python offers "auto" for a step that is not the reader's to take, such as an opponent's roll.
    const isUnasked = Boolean(this.#game && this.actions.querySelector('[value="auto"]'));
    if (!(this.#running || isUnasked) || this.#asked) return;
    this.#run(this.#running && this.actions.children.length > 0);
    const wait = Number(this.speed.value) * (this.#running ? 1 : LINGER);
    if (this.#running || isUnasked) this.#timer = setTimeout(() => this.#act("auto"), wait);
  }
}

/**
 * @param {Game["do"]} kind
 * @returns {Game}
 */
function fresh(kind) {
  return { do: kind, seed: Math.floor(Math.random() * 1e6), actions: [] };
}
