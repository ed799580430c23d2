// The panel and the class check for a game that the reader has run.

import { part } from "../panel/dom.js";
import { GamePanel } from "../panel/game.js";
import { ClassCheck } from "../pool/check.js";
import { fillSection } from "./fields.js";
import { fragmentFor } from "./link.js";

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {Record<string, string>} Rules Those that differ from the standard ones. */
/** @typedef {{rules: Rules, standard: Record<string, string>}} FilledIn */

export class OwnGame {
  /**
   * @param {import("../panel/python.js").Python} python
   * @param {string} code As it was run. Every request carries it.
   * @param {Message} game What that run said of it.
   * @param {() => void} changed Told when its rules may have changed.
   */
  constructor(python, code, { name, title, form, answer, isCode }, changed) {
    this.changed = changed;
    const blank = part(document, "#db-own-game", HTMLTemplateElement).content;
    this.element = document.importNode(part(blank, ".db-own"), true);
    const [panel, pool] = [part(this.element, ".db-game"), part(this.element, ".db-pool")];
    this.fold = part(this.element, ".db-own-check", HTMLDetailsElement);
    this.command = part(panel, ".db-command");
    if (!isCode) this.command.parentElement?.remove(); // the command cannot run a bare matrix
    this.buttons = [...part(panel, ".db-handouts").querySelectorAll("button[data-handout]")];
    part(this.element, ".db-own-title").textContent = title;
    for (const [prefix, area] of Object.entries({ "db-own-": panel, "db-played-": pool })) {
      const section = part(area, "[data-game]");
      section.dataset.game = name;
      // By its whole code, since two games may well have one title.
      section.dataset.keptAs = fragmentFor(code.trim()).slice(1);
      fillSection(section, form, prefix);
    }

    this.panel = new GamePanel(panel, python.about({ code }), (reply) => this.#follow(reply));
    this.check = new ClassCheck(pool, python.about({ code, do: "check" }));
    this.fold.addEventListener("toggle", () => this.#startCheck());
    part(panel, ".db-projector").addEventListener("click", () => {
      if (!this.panel.hideOdds.checked) this.panel.hideOdds.click();
      if (this.panel.form.demonstrate()) this.panel.followGiven();
      this.panel.play.screen.enter();
    });
    if (answer) this.panel.show(answer);
    else this.panel.solver.forget();
  }

  /** @returns {Rules} */
  get rules() {
    return this.panel.form.changed;
  }

  /** @param {Rules} rules */
  start(rules) {
    this.panel.form.useRules(rules);
    this.panel.followGiven();
  }

  /** @returns {FilledIn} */
  get filledIn() {
    return { rules: this.rules, standard: this.panel.form.standard };
  }

  /**
   * The reader's changes to an earlier form, apart from any whose default has since been edited.
   * @param {Partial<FilledIn> | null} earlier
   * @returns {Rules}
   */
  rulesFrom(earlier) {
    const [before, after] = [earlier?.standard ?? {}, this.panel.form.standard];
    const changes = Object.entries(earlier?.rules ?? {});
    return Object.fromEntries(changes.filter(([name]) => before[name] === after[name]));
  }

  /** Take it off the page. It can be put back as it was. */
  putAway() {
    this.panel.play.pause();
    this.element.remove();
  }

  /** Take it off the page for good. */
  close() {
    this.putAway();
    this.panel.play.clear();
    this.panel.handouts.close();
  }

  /** @param {Message} [reply] */
  #follow(reply) {
    this.element.dataset.odds = this.panel.hideOdds.checked ? "hidden" : "";
    if (!reply) return this.changed();
    part(this.element, ".db-own-title").textContent = reply.title;
    this.command.textContent = reply.command;
    for (const button of this.buttons) {
      const kind = button.getAttribute("data-handout");
      button.toggleAttribute("hidden", !reply.handouts.includes(kind));
    }
    this.fold.hidden = !reply.can_check;
    this.#startCheck();
  }

  /** The check takes the panel's rules, as it does from a chapter's link. */
  #startCheck() {
    if (!this.fold.open || this.fold.hidden) return;
    this.check.panel.classList.add("db-unread"); // until Python has named the outcomes
    this.check.useRules(this.rules);
  }
}
