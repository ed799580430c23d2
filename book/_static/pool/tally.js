// The live tally. It needs no Python, so a tap shows at once. Each game's is kept in this browser.

import { button, make, part } from "../panel/dom.js";
import { keep, onChangeElsewhere, recallJson } from "../panel/saved.js";
import { FullScreen } from "../panel/screen.js";
import { downloadSheet } from "./csv.js";
import { drawHistogram } from "./histogram.js";
import { TallyRecord } from "./record.js";

const PAUSE = 800; // ms after the last tap, before the verdict
const BREAK = 20 * 60_000; // ms after the last tap, by when another class may have come in

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {import("./check.js").Outcome} Outcome */

export class Tally {
  #key = "";
  #record = new TallyRecord(null);
  /** @type {Outcome[]} */
  #outcomes = [];
  /** @type {import("./record.js").Rules | undefined} Those in the form, once Python has read them. */
  #rules;
  /** @type {Set<string>} */
  #watched = new Set();
  #isUndoing = false;

  /**
   * @param {HTMLElement} area
   * @param {(pause?: number) => void} changed
   * @param {import("../panel/form.js").Form} form
   */
  constructor(area, changed, form) {
    this.area = area;
    this.changed = changed;
    this.form = form;
    this.table = part(area, "table", HTMLTableElement);
    this.subtract = part(area, ".db-subtract", HTMLInputElement);
    this.reveal = part(area, ".db-reveal", HTMLInputElement);
    this.reveal.addEventListener("change", () => this.veil(!this.reveal.checked));
    this.screen = new FullScreen(area);
    const actions = {
      undo: () => this.#undo(),
      add: () => this.#record.addGroup(),
      clear: () => this.#record.startAgain(),
    };
    for (const [name, act] of Object.entries(actions)) {
      part(area, `.db-${name}`).addEventListener("click", () => this.#alter(act));
    }
    part(area, ".db-save").addEventListener("click", () => this.#download());
  }

  get #kept() {
    return this.#record.kept;
  }

  /** Whether it has wins, and they were played by the rules in the form. */
  get isUnderWay() {
    return this.#record.wins().size > 0 && !this.#hasOtherRules;
  }

  /** @param {boolean} veiled */
  veil(veiled) {
    this.#kept.veiled = veiled;
    this.#save();
    this.#refresh();
  }

  forgetRules() {
    this.#rules = undefined;
  }

  request() {
    const record = this.#record;
    /** @param {number} [group] */
    const wins = (group) => Object.fromEntries(record.wins(group));
    const played = [...this.#kept.names.keys()].filter((group) => record.wins(group).size);
    const groups = played.map((group) => [record.nameOf(group), wins(group)]);
    return { counts: wins(), groups, whole: true, how: "tallied" };
  }

  /**
   * @param {string} game
   * @param {Outcome[]} outcomes
   */
  showGame(game, outcomes) {
    this.#key = `tally-${this.form.section.dataset.keptAs ?? game}`;
    this.#outcomes = outcomes;
    this.#rules = undefined;
    this.#load();
    if (this.#watched.has(game)) return;
    this.#watched.add(game);
    onChangeElsewhere(this.#key, () => {
      this.#load();
      if (this.area.isConnected && !this.area.hidden) this.changed(PAUSE);
    });
  }

  /**
   * @param {Message} reply
   * @param {boolean} isMine
   */
  follow({ outcomes, changed, rules }, isMine) {
    const labels = () => String(this.#outcomes.map(({ label }) => label));
    const before = labels();
    this.#outcomes = outcomes;
    this.#rules = { changed, words: rules };
    if (isMine && this.#record.wins().size && !this.#kept.rules) {
      this.#kept.rules = this.#rules;
      this.#save();
    }
    if (labels() === before) this.#refresh();
    else this.#build();
  }

  get #hasOtherRules() {
    const [then, now] = [this.#kept.rules, this.#rules];
    if (!then) return false;
    if (!now) return !this.form.holds(then.changed);
    return JSON.stringify(then.changed) !== JSON.stringify(now.changed);
  }

  /** A tally outlives its lesson, so it may be another class's, or for other rules. */
  question() {
    const { rules: then, at = 0 } = this.#kept;
    const games = [...this.#record.wins().values()].reduce((sum, wins) => sum + wins, 0);
    if (!games) return null;
    const has = `This browser has a tally of ${games} ${games === 1 ? "game" : "games"}`;
    const afresh = { words: "Start a new tally", afresh: true };
    const further = this.#isUndoing ? [{ words: "Undo the step before that", undo: true }] : [];
    if (then && this.#hasOtherRules) {
      const now = this.#rules?.words ?? "other rules";
      return {
        text: `${has}, begun under ${then.words}. The page now has ${now}.`,
        answers: [
          afresh,
          { words: "Go back to the tally's rules", rules: then.changed },
          { words: "Keep it: we played by the page's rules" },
          ...further,
        ],
      };
    }
    if (Date.now() - at < BREAK) return null;
    const when = new Date(at).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
    return {
      text: `${has}, from ${at ? when : "an earlier visit"}. Are those this class's games?`,
      answers: [afresh, { words: "Keep it: they are this class's" }, ...further],
    };
  }

  /** @param {Message} answer Undo takes it back. */
  settle({ afresh, counts, undo }) {
    this.#isUndoing = false;
    if (undo) this.#undo();
    else if (afresh) this.#record.startAgain();
    else if (counts) this.#record.leaveOut(Object.keys(counts));
    // If Python has not yet read the page's rules, its next reply supplies them.
    else this.#record.carryOn(this.#hasOtherRules ? this.#rules : this.#kept.rules);
    this.#save();
    this.#build();
  }

  /** If that brings a question back, it must not bar the way to the earlier steps. */
  #undo() {
    this.#record.undo();
    this.#isUndoing = Boolean(this.question());
  }

  /**
   * @param {number} group
   * @param {string} name
   */
  #tap(group, name) {
    if (this.question()) return this.changed(); // the page has been left open since the last lesson
    if (this.subtract.checked && !this.#record.wins(group).has(name)) return;
    if (!this.#record.wins().size) this.#kept.rules = this.#rules;
    this.#record.tap(group, name, this.subtract.checked ? -1 : 1);
    this.#save();
    this.#refresh();
    this.changed(PAUSE);
  }

  /** @param {() => void} act It may change the groups. */
  #alter(act) {
    act();
    this.#save();
    this.#build();
    this.changed(PAUSE);
  }

  #load() {
    this.#record = new TallyRecord(recallJson(this.#key));
    this.#build();
  }

  #save() {
    part(this.area, ".db-kept").textContent = keep(this.#key, JSON.stringify(this.#kept))
      ? "The tally is kept in this browser, so it survives a reload. Download it to keep it longer."
      : "This browser will not keep the tally. Download it before you leave or reload the page.";
  }

  #build() {
    const labels = this.#outcomes.map(({ name, label }) => (this.#isCrowded ? name : label));
    const head = make("tr", "", ...["Group", ...labels].map((label) => make("th", "", label)));
    for (const cell of [...head.cells].slice(1)) cell.style.width = `${75 / labels.length}%`;
    head.append(make("td"));
    const rows = this.#kept.names.map((_, group) => {
      const taps = this.#outcomes.map(({ name }) => button("", () => this.#tap(group, name)));
      return make(
        "tr",
        "",
        make("th", "", this.#nameBox(group)),
        ...taps.map((tap) => make("td", "db-tap", tap)),
        make("td", "db-remove", this.#removeButton(group)),
      );
    });
    this.table.replaceChildren(make("thead", "", head), make("tbody", "", ...rows));
    this.#refresh();
  }

  get #isCrowded() {
    return this.#outcomes.length > 4;
  }

  /** @param {number} group */
  #nameBox(group) {
    const box = make("input");
    let isEditing = false;
    box.placeholder = `Group ${group + 1}`;
    box.setAttribute("aria-label", `Name of group ${group + 1}`);
    box.value = this.#kept.names[group];
    box.addEventListener("input", () => {
      this.#record.rename(group, box.value, !isEditing);
      isEditing = true;
      this.#save();
      this.#refresh();
      this.changed(PAUSE); // the report names the groups
    });
    box.addEventListener("blur", () => {
      isEditing = false;
    });
    return box;
  }

  /** @param {number} group */
  #removeButton(group) {
    return button("×", () => {
      this.#alter(() => this.#record.removeGroup(group));
      part(this.area, ".db-undo").focus({ preventScroll: true }); // its own row has gone
    });
  }

  #refresh() {
    this.reveal.checked = !this.#kept.veiled;
    for (const [group, row] of [...this.table.tBodies[0].rows].entries()) {
      const [wins, whose] = [this.#record.wins(group), this.#record.nameOf(group)];
      for (const [at, tap] of row.querySelectorAll(".db-tap button").entries()) {
        const { name, label } = this.#outcomes[at];
        tap.textContent = String(wins.get(name) ?? 0);
        tap.classList.toggle("db-none", !wins.has(name));
        tap.setAttribute("aria-label", `${whose}, ${label}: ${tap.textContent}`);
      }
      const remove = part(row, ".db-remove button");
      remove.title = `Remove ${whose}`;
      remove.setAttribute("aria-label", remove.title);
    }
    const chart = part(this.area, ".db-histogram");
    drawHistogram(chart, this.#outcomes, this.#record.wins(), this.reveal.checked, this.#isCrowded);
  }

  #download() {
    const record = this.#record;
    const known = new Map(this.#outcomes.map(({ name, label }) => [name, label]));
    const names = [...new Set([...known.keys(), ...record.wins().keys()])];
    /** @param {number} [group] */
    const counts = (group) => names.map((name) => record.wins(group).get(name) ?? 0);
    const groups = new Map();
    for (const [at, name] of this.#kept.names.entries()) {
      if (name || record.wins(at).size) groups.set(at + 1, { name, wins: counts(at) });
    }
    const labels = names.map((name) => known.get(name) ?? name);
    const foot = { game: this.form.game, total: counts(), rules: this.#kept.rules };
    downloadSheet(`tally-${this.form.game}.csv`, labels, groups, foot);
  }
}
