// The class-results panel. A report is on show only while it matches the rules and the results.

import { button, part, switchOn } from "../panel/dom.js";
import { Form } from "../panel/form.js";
import { setMarkup } from "../panel/markup.js";
import { Status } from "../panel/status.js";
import { downloadSheet } from "./csv.js";
import { Spreadsheet } from "./spreadsheet.js";
import { Tally } from "./tally.js";
import { Typed } from "./typed.js";

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {{name: string, label: string, chance: number}} Outcome */

const BLANK_ROWS = 16;

export class ClassCheck {
  /** @type {"typed" | "file" | "tally"} */
  way = "typed";
  /** The game whose outcomes are on show; none, until something changes. */
  game = "";
  #latest = 0;
  #timer = 0;
  /** The rules of the request that Python is working on, if there is one. */
  #working = "";

  /**
   * @param {HTMLElement} panel
   * @param {import("../panel/python.js").Asker} python
   * @param {(rules: Record<string, string>) => void} [shown] Told whenever it shows something
   *   else, with the rules that are known to differ from the standard ones.
   */
  constructor(panel, python, shown = () => {}) {
    this.panel = panel;
    this.python = python;
    this.shown = shown;
    this.report = part(panel, ".db-answer");
    this.question = part(panel, ".db-question");
    this.print = part(panel, ".db-print");
    this.form = new Form(part(panel, "form", HTMLFormElement));
    this.status = new Status(panel, { stopped: "Cancelled.", otherwise: "use dicebook check" });
    const changed = (pause = 0) => this.#changed(pause);
    /** The three ways to give results. Each keeps its own while another is in use. */
    this.ways = {
      typed: new Typed(part(panel, ".db-typed"), changed, this.form.game),
      file: new Spreadsheet(panel, (pause) => this.choose("file", pause)),
      tally: new Tally(part(panel, ".db-tally"), changed, this.form),
    };
    this.form.watch((pause) => {
      if (this.game === this.form.game) this.forgetRules();
      changed(pause);
    });
    for (const choice of panel.querySelectorAll(".db-ways button")) {
      choice.addEventListener("click", () => this.choose(choice.getAttribute("value") ?? ""));
    }
    this.status.cancel.addEventListener("click", () => {
      python.stop();
      this.#wayButton(this.way).focus();
    });
    part(panel, ".db-blank").addEventListener("click", () => this.#downloadBlank());
    part(this.print, "button").addEventListener("click", () => window.print());
    switchOn(panel);
  }

  /** @param {string} name */
  choose(name, pause = 0) {
    this.way = name === "file" || name === "tally" ? name : "typed";
    for (const each of Object.keys(this.ways)) {
      part(this.panel, `.db-${each}`).hidden = each !== this.way;
      this.#wayButton(each).setAttribute("aria-pressed", String(each === this.way));
    }
    this.panel.dataset.way = this.way;
    this.#changed(pause);
  }

  /** @param {Record<string, string>} changed The rules that differ from the standard ones. */
  useRules(changed) {
    this.form.useRules(changed);
    this.forgetRules();
    this.#changed();
  }

  /** Until Python has read the rules in the form, the page must not name others. */
  forgetRules() {
    this.ways.tally.forgetRules();
    this.#nameRules("the rules that you have chosen", "");
  }

  /** Take down what was said of the old results at once, and check the new ones after a pause. */
  #changed(pause = 0) {
    this.#latest++;
    this.report.replaceChildren();
    this.question.hidden = this.print.hidden = true;
    if (this.game !== this.form.game) {
      this.game = this.form.game;
      const outcomes = JSON.parse(this.form.section.dataset.outcomes ?? "[]");
      for (const each of Object.values(this.ways)) each.showGame(this.game, outcomes);
    }
    this.#askAboutTheTally();
    this.shown({});
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), pause);
  }

  async #check() {
    const { game, values } = this.form;
    const [ticket, rules] = [this.#latest, JSON.stringify([game, values])];
    if (this.#working === rules) return; // it will ask again; a queue of taps would only fall behind
    this.#working = rules;
    const request = { game, values, ...this.ways[this.way].request() };
    const reply = await this.python.ask(request, this.status);
    if (this.#working !== rules) return;
    this.#working = "";
    if (reply && ticket !== this.#latest) this.#check();
    else if (reply) this.#show(reply);
  }

  /** @param {Message} reply */
  #show(reply) {
    if (reply.outcomes) {
      this.panel.classList.remove("db-unread");
      this.form.follow(reply);
      this.#nameRules(reply.rules, reply.in_force);
      for (const [name, each] of Object.entries(this.ways)) each.follow(reply, name === this.way);
      this.shown(reply.changed);
    }
    const field = this.way === "typed" || !reply.outcomes ? reply.field : null;
    const placed = this.form.blame(field, reply.error, reply.outcomes ? "count" : "rule");
    if (reply.error && !placed) this.status.say(reply.error, true);
    if (this.#askAboutTheTally()) return;
    if (reply.question) this.#ask(reply.question);
    else if (reply.report) {
      setMarkup(this.report, reply.report);
      if (reply.sheet) this.report.append(this.ways.file.reading.onPaper());
      this.print.hidden = false;
      const said = [...this.report.querySelectorAll(".db-counted, .db-headline")];
      this.status.announce(said.map((line) => line.textContent).join(" "));
    } else if (reply.sheet) this.status.announce(this.ways.file.reading.sentence.textContent ?? "");
  }

  /**
   * @param {string} name
   * @param {string} inForce
   */
  #nameRules(name, inForce) {
    part(this.form.section, ".db-rules").textContent = name;
    part(this.form.section, ".db-in-force").textContent = inForce;
  }

  /** Another lesson's wins are put out of reach until the question is answered. Says if it asked. */
  #askAboutTheTally() {
    const asked = this.way === "tally" && this.ways.tally.question();
    this.panel.classList.toggle("db-other-tally", Boolean(asked));
    if (asked) this.#ask(asked);
    else this.question.hidden = true;
    return Boolean(asked);
  }

  /** @param {{text: string, answers: Message[]}} asked */
  #ask({ text, answers }) {
    part(this.question, "p").textContent = text;
    const buttons = answers.map((answer) =>
      button(answer.words, () => {
        this.#wayButton(this.way).focus({ preventScroll: true });
        if (answer.rules) return this.useRules(answer.rules);
        this.ways[this.way].settle(answer);
        this.#changed();
      }),
    );
    part(this.question, ".db-buttons").replaceChildren(...buttons);
    this.question.hidden = false;
    this.status.announce(text);
  }

  /** @param {string} way */
  #wayButton(way) {
    return part(this.panel, `.db-ways [value="${way}"]`);
  }

  async #downloadBlank() {
    const { game, values } = this.form;
    const reply = await this.python.queue({ game, values, counts: {} }, this.status);
    if (reply?.error) this.status.say(reply.error, true);
    if (!reply?.outcomes) return;
    const labels = reply.outcomes.map((/** @type {Outcome} */ { label }) => label);
    const row = { name: "", wins: labels.map(() => "") };
    const groups = new Map(Array.from({ length: BLANK_ROWS }, (_, at) => [at + 1, row]));
    downloadSheet(`results-${game}.csv`, labels, groups, {
      game,
      rules: { words: reply.rules, changed: reply.changed },
    });
  }
}
