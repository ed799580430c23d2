// Buttons that set up a game's board. Python says what each tap does to the form's fields.
// A tap applies to the rules of the buttons that it was made on. So after any other change of
// rules, they are out of reach until they are redrawn.

import { part, steadily } from "./dom.js";
import { setMarkup } from "./markup.js";
import { Status } from "./status.js";

const PAUSE = 250; // ms after the last tap, before solving

/** @typedef {Record<string, string>} Values */

export class SetUp {
  /** @type {unknown} What the last tap picked, such as the foot of a ladder. */
  #picked = null;
  /** @type {Values} The rules of the buttons on show, with the taps on them so far. */
  #tapped;
  /** @type {Values[]} The fields as they were before each tap. */
  #earlier = [];
  /** @type {Promise<unknown>} Each tap must wait for the fields that the one before it gives. */
  #queue = Promise.resolve();
  /** Which of the body's parts the last tap was in, unless the reader has gone on elsewhere. */
  #inUse = -1;
  #isWriting = false;
  #awaitsRedraw = false;
  #html = "";

  /**
   * @param {HTMLElement} area
   * @param {import("./solver.js").Solver} solver
   */
  constructor(area, solver) {
    this.solver = solver;
    this.#tapped = solver.form.values;
    this.body = part(area, ".db-tappable");
    this.undo = part(area, ".db-undo");
    this.status = new Status(area, { stopped: "Cancelled.", otherwise: "type the rules instead" });
    this.status.cancel.addEventListener("click", () => solver.stop());
    addEventListener("pointerdown", () => this.#use(null), { capture: true });
    this.body.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#send(target, "");
    });
    // Not "change", which a box that was redrawn in the middle of an edit never fires.
    this.body.addEventListener("focusout", ({ target }) => this.#sendTyped(target));
    this.body.addEventListener("keydown", ({ target, key }) => {
      if (key === "Enter") this.#sendTyped(target);
    });
    this.undo.addEventListener("click", () => {
      this.#queue = this.#queue.then(() => {
        this.#picked = null;
        this.#write(this.#earlier.pop() ?? {});
        return this.#ask(null);
      });
    });
  }

  /** The buttons under the reader's finger, which must stay where they are. */
  get inUse() {
    return this.body.children[this.#inUse];
  }

  /** Unless a tap has made the new rules, the buttons are for the old ones until they are redrawn. */
  rulesChanged() {
    if (this.#isWriting) return;
    this.#earlier = [];
    this.#use(null);
    this.undo.hidden = this.body.inert = true;
    if (this.#awaitsRedraw || !this.body.hasChildNodes()) return;
    this.#awaitsRedraw = true;
    this.#queue = this.#queue.then(() => {
      this.#picked = null;
      this.#awaitsRedraw = false;
      return this.#ask(null, "ask"); // a slow solve of the old rules is of no use now
    });
  }

  redraw() {
    this.#queue = this.#queue.then(() => this.#ask(null));
  }

  /** @param {Element | null} control */
  #use(control) {
    this.#inUse = [...this.body.children].findIndex((child) => child.contains(control));
  }

  /** @param {EventTarget | null} box */
  #sendTyped(box) {
    if (!isEdited(box)) return;
    box.defaultValue = box.value;
    this.#send(box, box.value);
  }

  /**
   * @param {HTMLElement} control
   * @param {string} text
   */
  #send(control, text) {
    const tap = [...JSON.parse(control.dataset.tap ?? "[]"), text];
    if (control instanceof HTMLButtonElement) this.#use(control);
    this.#queue = this.#queue.then(() => this.#ask(tap));
  }

  /**
   * A tap is about the buttons that it was made on, whatever the form has come to hold since.
   * @param {unknown[] | null} tap
   * @param {"ask" | "queue"} how
   */
  async #ask(tap, how = "queue") {
    const { python, form } = this.solver;
    const values = tap ? this.#tapped : form.values;
    const request = { do: "tap", game: form.game, values, tap, picked: this.#picked };
    const reply = await python[how](request, this.status);
    if (!reply) return;
    if (reply.error) {
      if (tap) this.status.say(reply.error, true); // otherwise the form has said it
      return;
    }
    const [now, after] = [form.values, { ...values, ...reply.values }];
    const changed = Object.keys(after).filter((name) => after[name] !== values[name]);
    if (changed.length && changed.every((name) => now[name] === values[name])) {
      this.#earlier.push(now);
      this.#write(Object.fromEntries(changed.map((name) => [name, after[name]])));
    }
    const isCurrent = JSON.stringify(after) === JSON.stringify(form.values);
    if (tap || isCurrent) [this.#tapped, this.#picked] = [after, reply.picked];
    if (!isCurrent) return;
    this.body.inert = false;
    steadily(
      () => this.inUse,
      () => this.#draw(reply.html),
    );
  }

  /** @param {Values} values */
  #write(values) {
    this.#isWriting = true;
    this.solver.form.useValues(values);
    this.solver.follow(PAUSE);
    this.#isWriting = false;
    this.undo.hidden = !this.#earlier.length;
  }

  /** @param {string} html The keyboard, any half-typed text and the scrolling keep their place. */
  #draw(html) {
    if (html === this.#html) return;
    this.#html = html;
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    const grids = () => [...this.body.querySelectorAll(".db-taps")];
    const scrolled = grids().map((grid) => grid.scrollLeft);
    const typed = isEdited(focused) ? focused.value : null;
    // Or taking the box away would count as leaving it.
    focused?.addEventListener("focusout", (leaving) => leaving.stopPropagation());
    setMarkup(this.body, html);
    for (const [at, grid] of grids().entries()) grid.scrollLeft = scrolled[at] ?? 0;
    const controls = [...this.body.querySelectorAll("[data-tap]")];
    const same = controls.find(
      (e) => e.getAttribute("data-tap") === focused?.getAttribute("data-tap"),
    );
    if (same instanceof HTMLElement) same.focus({ preventScroll: true });
    if (same instanceof HTMLInputElement && typed !== null) same.value = typed;
  }
}

/**
 * Whether it is a box with text that Python has not been sent.
 * @param {unknown} box
 * @returns {box is HTMLInputElement}
 */
function isEdited(box) {
  return box instanceof HTMLInputElement && box.value !== box.defaultValue;
}
