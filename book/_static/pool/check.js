// The class-results panel. A report is on show only while it matches the rules and the results.

import { button, part, switchOn } from "../panel/dom.js";
import { Form } from "../panel/form.js";
import { setMarkup } from "../panel/markup.js";
import { Status } from "../panel/status.js";
import { downloadSheet } from "./csv.js";
import { OUTCOMES } from "./record.js";
import { Spreadsheet } from "./spreadsheet.js";
import { Tally } from "./tally.js";
import { Typed } from "./typed.js";

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {{name: string, label: string, chance: number}} Outcome */
/**
 * What a class may record: the `outcomes`, or else `lengths` or `scores`, which say what they are
 * `about`. For a chart, Python cuts those numbers into bands, each with its name and chance.
 * @typedef {{name: string, label: string, about?: string, cuts?: number[], bands?: [string, number][]}} Recorded
 */

const [BLANK_ROWS, BLANK_COLUMNS] = [16, 10];

export class ClassCheck {
  /** @type {"typed" | "file" | "tally"} */
  way = "typed";
  /** The game whose outcomes are on show; none, until something changes. */
  game = "";
  /** The name of what the class recorded, if a link or a button has said. */
  wanted = "";
  /** @type {Recorded} */
  recorded = OUTCOMES;
  /** @type {Recorded[]} */
  #records = [];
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
      else this.wanted = "";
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
    this.#records = this.#builtRecords;
    this.#showRecords();
    switchOn(panel);
  }

  /** @returns {Recorded[]} Those of the rules that the page was built with. */
  get #builtRecords() {
    return JSON.parse(this.form.section.dataset.records ?? "[]");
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
      this.#records = this.#builtRecords;
    }
    this.#showRecords();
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
    const request = { game, values, record: this.recorded.name, ...this.ways[this.way].request() };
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
      this.#records = reply.records;
      if (this.#showRecords()) return this.#changed(); // these rules have other things to record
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

  /** Unless told otherwise, carry on with a tally that is under way. Says if the choice changed. */
  #showRecords() {
    const [records, before, { typed, tally }] = [this.#records, this.recorded.name, this.ways];
    if (this.way === "tally") this.wanted ||= records.find((each) => tally.has(each))?.name ?? "";
    this.recorded = records.find(({ name }) => name === this.wanted) ?? records[0] ?? OUTCOMES;
    const choices = part(this.panel, ".db-records");
    const labels = records.map(({ label }) => label);
    if (
      String(labels) !== String([...choices.querySelectorAll("button")].map((b) => b.textContent))
    ) {
      const buttons = labels.map((label, at) =>
        button(label, () => {
          this.wanted = this.#records[at].name;
          this.#changed();
        }),
      );
      choices.replaceChildren("We recorded", ...buttons);
    }
    for (const [at, choice] of choices.querySelectorAll("button").entries()) {
      choice.setAttribute("aria-pressed", String(records[at] === this.recorded));
    }
    choices.hidden = records.length < 2;
    for (const each of [typed, tally]) each.showRecorded(this.recorded);
    return before !== this.recorded.name;
  }

  /** Whether a tally of any kind is under way, by the rules in the form. */
  get isTallying() {
    return this.#records.some((each) => this.ways.tally.has(each));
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
    const { label, about } = this.recorded;
    const labels = about
      ? Array.from({ length: BLANK_COLUMNS }, (_, at) => `${label} ${at + 1}`)
      : reply.outcomes.map((/** @type {Outcome} */ { label }) => label);
    const row = { name: "", wins: labels.map(() => "") };
    const groups = Array.from({ length: BLANK_ROWS }, (_, at) => ({ number: at + 1, ...row }));
    downloadSheet(`results-${game}.csv`, labels, groups, {
      game,
      rules: { words: reply.rules, changed: reply.changed },
    });
  }
}
