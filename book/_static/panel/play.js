// Playing. The page keeps only a seed and the actions so far; Python replays them and draws.

import { button, part } from "./dom.js";
import { Film } from "./film.js";
import { setMarkup } from "./markup.js";
import { FullScreen } from "./screen.js";
import { Status } from "./status.js";

/** @typedef {import("./python.js").Message} Message */
/** @typedef {{do: "play" | "many", seed: number, actions: [string, number[]][]}} Game */

export class Play {
  /** @type {Game | null} What is on show. */
  #game = null;
  /** @type {Game | null} What Python has been asked for, if it has not yet answered. */
  #asked = null;
  #offered = "";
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
    this.actions = part(area, ".db-actions");
    this.auto = part(area, ".db-auto");
    this.speed = part(area, ".db-speed", HTMLSelectElement);
    this.film = new Film(part(area, ".db-film"));
    this.status = new Status(area, { stopped: "Cancelled.", otherwise: "play on a printed board" });
    this.status.cancel.addEventListener("click", () => solver.stop());
    part(area, ".db-start").addEventListener("click", () => this.#start("play"));
    part(area, ".db-many").addEventListener("click", () => this.#start("many"));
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

  clear() {
    this.#latest++;
    this.#game = this.#asked = null;
    this.#run(false);
    this.film.clear();
    this.status.idle();
    this.area.classList.remove("db-playing");
    for (const box of [this.stage, this.dice, this.aside, this.message, this.actions]) {
      box.replaceChildren();
    }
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
    this.area.scrollIntoView({ block: "nearest" });
    if (!running && kind === "play" && document.activeElement === pressed) this.#focusNext();
  }

  /** @param {string} action */
  async #act(action) {
    if (!this.#game || this.#asked) return;
    const pressed = this.actions.contains(document.activeElement);
    /** @type {Game["actions"]} */
    const actions = [...this.#game.actions, [action, this.#picked()]];
    const shown = await this.#show({ ...this.#game, actions });
    if (shown && pressed && !this.actions.contains(document.activeElement)) this.#focusNext();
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
    if (view.frames) this.film.show(view, game !== this.#game);
    else this.#draw(view, picked);
    this.#game = game;
    this.#goOn();
    return true;
  }

  /**
   * @param {Message} view
   * @param {number[]} picked
   */
  #draw(view, picked) {
    this.area.classList.add("db-playing");
    setMarkup(this.stage, view.board);
    for (const tile of picked) {
      this.stage.querySelector(`[value="${tile}"]:enabled`)?.setAttribute("aria-pressed", "true");
    }
    setMarkup(this.dice, view.dice);
    setMarkup(this.aside, view.aside);
    // A button that is still wanted stays, so that the keyboard and a quick finger keep their place.
    const offered = JSON.stringify(view.actions);
    if (this.actions.children.length && offered === this.#offered) return;
    this.#offered = offered;
    const buttons = Object.entries(view.actions).map(([action, label]) => {
      let isNew = true;
      return button(label, (_, { detail }) => {
        // The rest of a double click was meant for the button that stood here before.
        if (isNew && detail > 1) return;
        isNew = false;
        this.#run(false);
        this.#act(action);
      });
    });
    // Among a game's options, a darker button would look like advice.
    buttons[0]?.toggleAttribute("data-leads", !("option-0" in view.actions));
    this.actions.replaceChildren(...buttons);
  }

  /** Never to a tile or to "Play a game", where one Enter too many would do harm. */
  #focusNext() {
    const picking = this.stage.querySelector(".db-tile:enabled")?.closest(".db-box");
    const next = picking ?? this.actions.querySelector("button") ?? this.message;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  #toggleRunning() {
    if (this.#running) this.#run(false);
    else if (!this.actions.children.length) this.#start("play", true);
    else {
      this.#run(true);
      this.#act("auto");
    }
  }

  /** @param {boolean} running */
  #run(running) {
    this.#running = running;
    clearTimeout(this.#timer);
    this.auto.textContent = running ? "Pause" : "Play by itself";
    // A screen reader could not keep up with every roll.
    this.message.setAttribute("aria-live", running ? "off" : "polite");
  }

  #goOn() {
    if (!this.#running || this.#asked) return;
    this.#run(this.actions.children.length > 0);
    if (this.#running) this.#timer = setTimeout(() => this.#act("auto"), Number(this.speed.value));
  }
}

/**
 * @param {Game["do"]} kind
 * @returns {Game}
 */
function fresh(kind) {
  return { do: kind, seed: Math.floor(Math.random() * 1e6), actions: [] };
}
