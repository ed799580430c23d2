// A plain text box with line numbers. Tab is left alone, so the keyboard is never trapped.
// The cells are short, it needs no bundler, and phones and screen readers know it.

import { make } from "../panel/dom.js";

const INDENT = "    ";

export class Editor {
  box = make("textarea");
  #numbers = make("div", "db-line-numbers");
  element = make("div", "db-editor", this.#numbers, this.box);

  /**
   * @param {string} label
   * @param {{changed: () => void, run: () => void}} on
   */
  constructor(label, on) {
    const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false", wrap: "off" };
    for (const [name, value] of Object.entries(plain)) this.box.setAttribute(name, value);
    this.box.setAttribute("aria-label", label);
    this.#numbers.setAttribute("aria-hidden", "true");
    this.box.addEventListener("input", () => {
      this.#fit();
      on.changed();
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.isComposing || event.altKey) return; // many keyboards type [ with Ctrl and Alt
      const modified = event.shiftKey || event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && modified) on.run();
      else if (event.key === "Enter") this.#newLine();
      else if (event.ctrlKey && ["[", "]"].includes(event.key)) this.#indent(event.key === "]");
      else return;
      event.preventDefault();
    });
  }

  get code() {
    return this.box.value;
  }

  set code(text) {
    this.box.value = text;
    this.#fit();
  }

  #fit() {
    const lines = this.code.split("\n");
    this.box.rows = lines.length;
    this.#numbers.textContent = lines.map((_, i) => i + 1).join("\n");
  }

  #newLine() {
    const line = this.code.slice(0, this.box.selectionStart).split("\n").at(-1) ?? "";
    const deeper = /:\s*$/.test(line) ? INDENT : "";
    this.#type(`\n${line.match(/^\s*/)?.[0]}${deeper}`);
  }

  /** @param {boolean} deeper */
  #indent(deeper) {
    const { selectionStart, selectionEnd } = this.box;
    const start = this.code.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${this.code}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = this.code.slice(start, end);
    const moved = deeper ? lines.replace(/^/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
    if (moved === lines) return;
    this.box.setSelectionRange(start, end);
    this.#type(moved);
    if (selectionStart < selectionEnd) this.box.setSelectionRange(start, start + moved.length);
  }

  /** @param {string} text */
  #type(text) {
    // Though deprecated, this is the only way to keep the browser's undo history.
    if (document.execCommand("insertText", false, text)) return;
    this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
    this.box.dispatchEvent(new Event("input"));
  }
}
