// The live tally. It needs no Python, so a tap shows at once. Each game's is kept in this browser,
// apart from its tallies of lengths and of scores, in which each number is counted as an outcome is.

import { button, make, part } from "../panel/dom.js";
import { keep, onChangeElsewhere, recallJson } from "../panel/saved.js";
import { FullScreen } from "../panel/screen.js";
import { downloadSheet } from "./csv.js";
import { drawHistogram, inBands } from "./histogram.js";
import { OUTCOMES, TallyRecord } from "./record.js";

const PAUSE = 800; // ms after the last tap, before the verdict
const BREAK = 20 * 60_000; // ms after the last tap, by when another class may have come in

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {import("./check.js").Outcome} Outcome */
/** @typedef {import("./check.js").Recorded} Recorded */

export class Tally {
  #key = "";
  #recorded = OUTCOMES;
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
    this.subtract.addEventListener("change", () => this.#refresh());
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

  /** @param {Recorded} recorded Whether there is a tally of this, by the rules in the form. */
  has(recorded) {
    const key = this.#keyFor(recorded);
    const record = key === this.#key ? this.#record : new TallyRecord(recallJson(key));
    return record.wins().size > 0 && !this.#areOther(record.kept.rules);
  }

  /** @param {Recorded} recorded */
  #keyFor({ name, about }) {
    return `tally-${this.form.section.dataset.keptAs ?? this.form.game}${about ? `:${name}` : ""}`;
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
    if (this.#recorded.about) {
      return {
        numbers: [...record.wins()].map((pair) => pair.join("=")).join(" "),
        how: "tallied",
      };
    }
    /** @param {number} [group] */
    const wins = (group) => Object.fromEntries(record.wins(group));
    const played = [...this.#kept.names.keys()].filter((group) => record.wins(group).size);
    const groups = played.map((group) => [record.nameOf(group), wins(group)]);
    return { counts: wins(), groups, whole: true, how: "tallied" };
  }

  /**
   * @param {string} _game
   * @param {Outcome[]} outcomes
   */
  showGame(_game, outcomes) {
    this.#key = "";
    this.#outcomes = outcomes;
    this.#rules = undefined;
  }

  /** @param {Recorded} recorded */
  showRecorded(recorded) {
    this.#recorded = recorded;
    if (this.#key === this.#keyFor(recorded)) return;
    const isVeiled = this.#key && this.#kept.veiled; // another tally of this game gives nothing away
    this.#key = this.#keyFor(recorded);
    this.#load();
    if (isVeiled) this.veil(true);
    if (this.#watched.has(this.#key)) return;
    this.#watched.add(this.#key);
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
    if (labels() === before || this.#recorded.about) this.#refresh();
    else this.#build();
  }

  get #hasOtherRules() {
    return this.#areOther(this.#kept.rules);
  }

  /** @param {import("./record.js").Rules} [then] */
  #areOther(then) {
    const now = this.#rules;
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
    const { about } = this.#recorded;
    const outcomes = this.#outcomes.map(({ name, label }) => (this.#isCrowded ? name : label));
    const labels = about ? [about] : outcomes;
    const head = make("tr", "", ...["Group", ...labels].map((label) => make("th", "", label)));
    for (const cell of [...head.cells].slice(1)) cell.style.width = `${75 / labels.length}%`;
    head.append(make("td"));
    const rows = this.#kept.names.map((_, group) => {
      const taps = this.#outcomes.map(({ name }) => button("", () => this.#tap(group, name)));
      return make(
        "tr",
        "",
        make("th", "", this.#nameBox(group)),
        ...(about ? [this.#entry(group)] : taps.map((tap) => make("td", "db-tap", tap))),
        make("td", "db-remove", this.#removeButton(group)),
      );
    });
    this.table.replaceChildren(make("thead", "", head), make("tbody", "", ...rows));
    this.#refresh();
  }

  /** @param {number} group A box for its next number, beside those that it has had. */
  #entry(group) {
    const box = make("input");
    const add = () => {
      const text = box.value.trim();
      const isNumber = /^-?\d{1,15}(\.\d{1,6})?$/.test(text);
      box.setCustomValidity(isNumber ? "" : "Type one number, such as 12.");
      if (!box.reportValidity()) return;
      box.value = "";
      box.focus({ preventScroll: true });
      this.#tap(group, String(Number(text)));
    };
    // A phone's number pad has no minus sign, and only a game's own score can need one.
    box.inputMode =
      this.#recorded.name === "scores" && this.form.section.dataset.keptAs ? "" : "numeric";
    box.addEventListener("input", () => box.setCustomValidity(""));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      add();
    });
    return make("td", "db-entry", make("div", "", box, button("Add", add), make("span")));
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
      for (const entry of row.querySelectorAll(".db-entry")) {
        const action = this.subtract.checked ? "Take away" : "Add";
        part(entry, "input").setAttribute("aria-label", `${whose}, ${this.#recorded.label}`);
        part(entry, "button").textContent = action;
        part(entry, "button").setAttribute("aria-label", `${action} for ${whose}`);
        part(entry, "span").textContent = this.#record.listed(group).join(", ");
      }
      const remove = part(row, ".db-remove button");
      remove.title = `Remove ${whose}`;
      remove.setAttribute("aria-label", remove.title);
    }
    const chart = part(this.area, ".db-histogram");
    const [wins, reveal, { about, label, bands }] = [
      this.#record.wins(),
      this.reveal.checked,
      this.#recorded,
    ];
    if (!about) return drawHistogram(chart, this.#outcomes, wins, reveal, this.#isCrowded);
    drawHistogram(chart, ...inBands(wins, this.#recorded), reveal && Boolean(bands), false, label);
  }

  #download() {
    const record = this.#record;
    const [{ game }, { names: whose, rules }, { name: kind, label, about }] = [
      this.form,
      this.#kept,
      this.#recorded,
    ];
    if (about) {
      const rows = whose.flatMap((name, at) =>
        record.listed(at).map((value) => ({ number: at + 1, name, wins: [value] })),
      );
      return downloadSheet(`tally-${game}-${kind}.csv`, [label], rows, { game, rules });
    }
    const known = new Map(this.#outcomes.map(({ name, label }) => [name, label]));
    const names = [...new Set([...known.keys(), ...record.wins().keys()])];
    /** @param {number} [group] */
    const counts = (group) => names.map((name) => record.wins(group).get(name) ?? 0);
    const groups = whose
      .map((name, at) => ({ number: at + 1, name, wins: counts(at) }))
      .filter(({ name }, at) => name || record.wins(at).size);
    const labels = names.map((name) => known.get(name) ?? name);
    downloadSheet(`tally-${game}.csv`, labels, groups, { game, total: counts(), rules });
  }
}
