// The form, and the address that mirrors it. Values stay text here; only Python reads them.

import { replaceAddress } from "./address.js";
import { part } from "./dom.js";

/** Added to links by mail, search and classroom services. They are not rules. */
const TRACKERS = /^(utm_.*|.*clid|authuser|highlight|usp|ref|source|si|igshid|mc_.*|_.*)$/;
const PAUSE = 400; // ms after the last key, before solving

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

export class Form {
  /** @type {Record<string, string>} Names in the address that no field has; Python explains. */
  unknown = {};

  /** @param {HTMLFormElement} element */
  constructor(element) {
    this.element = element;
    this.chooser = /** @type {Field | null} */ (element.querySelector('[data-kind="game"]'));
    this.initial = new Map(this.#fields("rule", element).map((field) => [field, field.value]));
  }

  /** The part of the form that belongs to the chosen game. */
  get section() {
    return part(this.element, "[data-game]:not([hidden])");
  }

  get #presets() {
    return [...this.section.querySelectorAll(".db-presets button")];
  }

  get game() {
    return this.chooser?.value ?? this.section.dataset.game ?? "";
  }

  get values() {
    const fields = this.#fields("rule");
    return { ...Object.fromEntries(fields.map((f) => [f.name, f.value])), ...this.unknown };
  }

  get standard() {
    return this.#presetValues("standard") ?? {};
  }

  /** The values that are not, letter for letter, the standard ones. */
  get changed() {
    const { standard, values } = this;
    return Object.fromEntries(Object.entries(values).filter(([name, v]) => v !== standard[name]));
  }

  /** The rules as a query that opens them in any edition, whatever its own rules are. */
  get query() {
    return spelt(new URLSearchParams({ preset: "standard", ...this.changed }));
  }

  /** @param {(pause: number) => void} changed Told of each change of rules, and how long to wait. */
  watch(changed) {
    this.element.addEventListener("input", ({ target }) => {
      if (!(target instanceof Element) || !target.matches('[data-kind="rule"], [data-kind="game"]'))
        return;
      this.unknown = {};
      this.#showGame();
      changed(target instanceof HTMLSelectElement ? 0 : PAUSE);
    });
    for (const preset of this.element.querySelectorAll(".db-presets button")) {
      preset.addEventListener("click", () => {
        this.unknown = {};
        this.usePreset(preset.getAttribute("value") ?? "");
        const own = editionsOwn(preset) ?? {};
        for (const field of this.#fields("rule")) field.value = own[field.name] ?? field.value;
        this.#markPreset(preset.getAttribute("value"));
        changed(0);
      });
    }
    for (const kind of ["submit", "reset"]) {
      this.element.addEventListener(kind, (event) => {
        event.preventDefault();
        if (kind === "reset") this.#reset();
        this.unknown = {};
        changed(0);
      });
    }
  }

  /** @param {string | null} name */
  #markPreset(name) {
    for (const button of this.#presets) {
      const own = editionsOwn(button);
      const isOn = own ? this.holds(own) : button.getAttribute("value") === name;
      button.setAttribute("aria-pressed", String(isOn));
    }
  }

  /**
   * Whether the fields hold these rules, letter for letter. Only Python knows other spellings.
   * @param {Record<string, string>} changed The rules that differ from the standard ones.
   */
  holds(changed) {
    const rules = { ...this.standard, ...changed };
    return this.#fields("rule").every((field) => field.value === rules[field.name]);
  }

  /** The button of the preset that the fields hold, if any. It is known before Python loads. */
  get held() {
    return this.#presets.find((button) =>
      this.holds(editionsOwn(button) ?? JSON.parse(button.getAttribute("data-fields") ?? "{}")),
    );
  }

  /** If the fields hold a preset that would give its answer away, fill in others, and say so. */
  demonstrate() {
    const values = JSON.parse(this.held?.getAttribute("data-demonstration") ?? "null");
    if (!values || this.holds(values)) return false;
    this.useValues(values);
    return true;
  }

  /** Whether the fields hold other rules than the page was built with. */
  get isChanged() {
    return this.#fields("rule").some((field) => field.value !== this.initial.get(field));
  }

  #reset() {
    for (const [field, value] of this.initial) field.value = value;
    this.unknown = {};
  }

  #showGame() {
    const sections = [...this.element.querySelectorAll("[data-game]")];
    if (!sections.some((section) => section.getAttribute("data-game") === this.game)) return;
    for (const section of sections) {
      section.toggleAttribute("hidden", section.getAttribute("data-game") !== this.game);
    }
  }

  /** @param {Record<string, string>} changed The rules that differ from the standard ones. */
  useRules(changed) {
    this.usePreset("standard");
    this.#fillIn(changed);
  }

  /** @param {Record<string, string>} values Any other field stays as it is. */
  useValues(values) {
    this.#fillIn(values);
    this.#markPreset(null);
  }

  /** @param {Record<string, string>} values */
  #fillIn(values) {
    for (const field of this.#fields("rule")) fill(field, values[field.name] ?? field.value);
  }

  /**
   * Fill in the fields from a preset, and say whether there is one of that name.
   * @param {string} name
   */
  usePreset(name) {
    const values = this.#presetValues(name);
    if (!values) return false;
    for (const field of this.#fields("rule")) field.value = values[field.name];
    this.#markPreset(plain(name));
    return true;
  }

  /**
   * @param {string} name
   * @returns {Record<string, string> | null}
   */
  #presetValues(name) {
    const preset = this.#presets.find((button) => button.getAttribute("value") === plain(name));
    return JSON.parse(preset?.getAttribute("data-fields") ?? "null");
  }

  /**
   * Follow the rules that Python has read: their preset, their wording, and what they leave unused.
   * @param {import("./python.js").Message} reply
   */
  follow({ preset, unused, choices }) {
    this.#markPreset(preset);
    for (const field of this.#fields("rule")) {
      field.closest(".db-field")?.toggleAttribute("hidden", unused.includes(field.name));
      for (const option of field.querySelectorAll("option")) {
        option.textContent = choices[field.name]?.[option.value] ?? option.value;
      }
    }
  }

  /**
   * Fill the form from the address. Returns what was there, or nothing if it was bare.
   * @param {(name: string) => boolean} [isOther] Whether a name is the page's own, and no rule.
   */
  readAddress(isOther = () => false) {
    this.#reset();
    if (this.chooser instanceof HTMLSelectElement) this.chooser.selectedIndex = 0;
    const given = [...new URLSearchParams(location.search)]
      .map(([name, value]) => [name.trim().toLowerCase().replaceAll("-", "_"), value])
      .filter(([name]) => !TRACKERS.test(name) || this.#named(name));
    for (const [name, value] of given) {
      if (name === "game" && this.chooser) fill(this.chooser, value);
    }
    this.#showGame();
    const preset = given.find(([name, value]) => name === "preset" && this.usePreset(value));
    for (const [name, value] of given.filter((pair) => pair !== preset)) {
      const field = this.#named(name);
      if (field) {
        fill(field, value);
        this.#markPreset(null);
      } else if (!isOther(name)) this.unknown[name] = value;
    }
    return given.length ? /** @type {Record<string, string>} */ (Object.fromEntries(given)) : null;
  }

  /**
   * @param {Record<string, string>} changed The rules that differ from the standard ones.
   * @param {Record<string, string>} [others]
   */
  writeAddress(changed, others = {}) {
    const query = new URLSearchParams(this.chooser ? { game: this.chooser.value } : {});
    for (const field of this.#fields("rule")) {
      const differs = field.name in changed || field.value !== this.initial.get(field);
      if (differs) query.set(field.name, changed[field.name] ?? field.value);
    }
    for (const [name, value] of Object.entries({ ...this.unknown, ...others })) {
      query.set(name, value);
    }
    replaceAddress({ search: spelt(query) });
  }

  /**
   * Put a message beside a field, or clear them all. Returns false if no field has that name.
   * @param {string | null} [name]
   * @param {"rule" | "count"} [kind] One of each may have the same name.
   */
  blame(name, message = "", kind = "rule") {
    const fields = [...this.#fields("count", this.element), ...this.#fields("rule")];
    const guilty = fields.find((field) => field.name === name && field.dataset.kind === kind);
    for (const field of fields) {
      field.setAttribute("aria-invalid", String(field === guilty));
      part(this.element, `#${field.id}-error`).textContent = field === guilty ? message : "";
    }
    guilty?.closest(".db-field")?.removeAttribute("hidden");
    guilty?.closest("details")?.setAttribute("open", "");
    return Boolean(guilty);
  }

  /** @param {string} name */
  #named(name) {
    return this.#fields("rule").find((field) => plain(field.name) === plain(name));
  }

  /**
   * @param {string} kind
   * @param {HTMLElement} [root]
   */
  #fields(kind, root = this.section) {
    return /** @type {Field[]} */ ([...root.querySelectorAll(`[data-kind="${kind}"]`)]);
  }
}

/**
 * An edition may play a preset by its own rules. In an address, a preset is the same everywhere.
 * @param {Element} button
 * @returns {Record<string, string> | null}
 */
function editionsOwn(button) {
  return JSON.parse(button.getAttribute("data-edition") ?? "null");
}

/** @param {URLSearchParams} query */
function spelt(query) {
  return String(query).replaceAll("%2C", ",");
}

/** @param {string} choice */
function plain(choice) {
  return choice.trim().toLowerCase().replaceAll("_", "-");
}

/**
 * @param {Field} field
 * @param {string} value
 */
function fill(field, value) {
  field.value = value;
  if (!(field instanceof HTMLSelectElement) || field.selectedIndex >= 0) return;
  const alike = [...field.options].find((option) => plain(option.value) === plain(value));
  if (alike) alike.selected = true;
  else field.add(new Option(value, value, false, true)); // so that Python can say what is wrong
}
