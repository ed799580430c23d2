// A game's panel: its form, its answer, play and handouts. It knows nothing of the page's address.

import { Adviser } from "./adviser.js";
import { part, steadily, switchOn } from "./dom.js";
import { Form } from "./form.js";
import { Handouts } from "./handouts.js";
import { setMarkup } from "./markup.js";
import { Play } from "./play.js";
import { SetUp } from "./set-up.js";
import { Solver } from "./solver.js";
import { Status } from "./status.js";

/** @typedef {import("./python.js").Message} Message */

export class GamePanel {
  /** @type {Record<string, string>} The rules that Python found to differ from the standard ones. */
  unusual = {};

  /**
   * @param {HTMLElement} element
   * @param {import("./python.js").Asker} python
   * @param {(reply?: Message) => void} shown Told whenever it shows something else, and given the
   *   reply if that is a new answer.
   */
  constructor(element, python, shown) {
    this.element = element;
    this.shown = shown;
    this.answer = part(element, ".db-answer");
    this.rules = part(element, ".db-change");
    this.steps = /** @type {HTMLElement | null} */ (element.querySelector(".db-steps"));
    this.hideOdds = part(element, ".db-hide-odds", HTMLInputElement);
    this.form = new Form(part(element, "form", HTMLFormElement));
    this.status = new Status(part(element, ".db-solving"), {
      stopped: "Cancelled.",
      otherwise: "install the package and use dicebook solve",
    });
    this.solver = new Solver(python, this.form, this.status, {
      changed: () => this.#steadily(() => this.#changed()),
      solved: (reply) => this.#steadily(() => this.show(reply)),
    });
    this.play = new Play(part(element, ".db-play"), this.solver, () => !this.hideOdds.checked);
    this.handouts = new Handouts(part(element, ".db-handouts"), this.solver);
    const advice = element.querySelector(".db-adviser");
    this.adviser = advice instanceof HTMLDetailsElement ? new Adviser(advice, this.solver) : null;
    const buttons = element.querySelector(".db-set-up");
    this.setUp = buttons instanceof HTMLElement ? new SetUp(buttons, this.solver) : null;
    const solve = part(element, '[type="submit"]');
    this.status.cancel.addEventListener("click", () => {
      this.solver.stop();
      solve.focus();
    });
    this.hideOdds.addEventListener("change", () => {
      if (this.#demonstrate()) this.followGiven();
      shown();
      this.play.redraw();
      if (!this.hideOdds.checked) this.play.startIfEmpty(); // an opening has no odds
    });
    this.form.watch((pause) => {
      if (!pause) this.#demonstrate(); // never under the fingers of someone who is typing
      this.solver.follow(pause);
    });
    switchOn(element);
  }

  /** Solve rules that the reader did not type, and so cannot tell from those of the last answer. */
  followGiven() {
    this.#demonstrate();
    this.solver.follow(0);
    this.element.classList.toggle("db-awaited", this.element.matches(".db-unsolved"));
  }

  /** Only on the projector's own page. Elsewhere the form's rules are wanted for handouts. */
  #demonstrate() {
    const isProjected = document.documentElement.dataset.show === "play";
    return isProjected && this.hideOdds.checked && this.form.demonstrate();
  }

  /** @param {Message} reply */
  show(reply) {
    const placed = this.form.blame(reply.field, reply.error);
    if (reply.error || reply.has_buttons) this.setUp?.redraw();
    if (reply.error) {
      this.rules.setAttribute("open", "");
      if (!placed) this.status.say(reply.error, true);
      return;
    }
    this.unusual = reply.changed;
    this.form.follow(reply);
    setMarkup(this.answer, reply.html);
    if (this.steps) setMarkup(this.steps, reply.steps);
    this.play.open(reply.opening);
    this.element.classList.remove("db-unsolved", "db-awaited");
    this.element.classList.toggle("db-differs", reply.rules !== this.element.dataset.expected);
    this.element.classList.toggle("db-names-spoiler", reply.names_spoiler);
    this.answer.classList.remove("db-stale");
    for (const name of this.element.querySelectorAll(".db-rules, .db-rules-now")) {
      name.textContent = reply.rules;
    }
    const headline = this.answer.querySelector(".db-headline")?.textContent;
    this.status.announce((!this.hideOdds.checked && headline) || "Solved.");
    this.shown(reply);
  }

  /** @param {() => void} change It may resize the game, which must not move the form in use. */
  #steadily(change) {
    const { top } = this.rules.getBoundingClientRect();
    const isAtTop = top > 0 && top < innerHeight / 3; // as when a link has led to it
    const form = isAtTop || this.rules.matches(":focus-within, :hover") ? this.rules : undefined;
    steadily(() => this.setUp?.inUse ?? form, change);
  }

  #changed() {
    this.unusual = {};
    this.setUp?.rulesChanged();
    this.element.classList.add("db-unsolved");
    this.answer.classList.add("db-stale");
    for (const each of [this.play, this.handouts, this.adviser]) each?.clear();
    this.shown();
  }
}
