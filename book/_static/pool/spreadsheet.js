// A file, or pasted cells. They go to Python in this page, and are never stored or sent on.

import { part, steadily } from "../panel/dom.js";
import { setMarkup } from "../panel/markup.js";

const PAUSE = 400;

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {{use: string[], skip: string[], meanings: string[]}} Choices */

export class Spreadsheet {
  /** @type {Choices & {file: string, tick?: [string, boolean]} | null} */
  #given = null;
  #turn = 0;

  /**
   * @param {HTMLElement} panel
   * @param {(pause?: number) => void} changed
   */
  constructor(panel, changed) {
    const area = part(panel, ".db-file");
    const picker = part(area, 'input[type="file"]', HTMLInputElement);
    this.changed = changed;
    this.limit = Number(area.dataset.maxBytes);
    this.paste = part(area, "textarea", HTMLTextAreaElement);
    this.name = part(area, ".db-chosen");
    this.prompt = this.name.textContent;
    this.view = part(panel, ".db-sheet");
    this.cells = part(this.view, ".db-cells-read");

    part(area, ".db-choose").addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.length) this.#open(picker.files[0]);
      picker.value = ""; // so that the same file can be chosen again, once it is corrected
    });
    this.paste.addEventListener("input", () => this.#open(new Blob([this.paste.value]), PAUSE));
    // Anywhere on the page, since a near miss would make the browser leave it.
    for (const kind of /** @type {const} */ (["dragover", "drop"])) {
      addEventListener(kind, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        if (!panel.isConnected || panel.closest("details:not([open])")) return;
        event.preventDefault();
        const { files } = event.dataTransfer;
        if (kind === "drop" && files.length === 1) this.#open(files[0]);
        else if (kind === "drop") this.#close("Drop one file at a time.");
      });
    }
    this.cells.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement && this.#given)) return;
      this.#given.tick = [target.value, target.checked];
      changed();
    });
    // One tick at a time, since each is worked out from the sheet as it stood.
    this.cells.addEventListener("click", (event) => this.#given?.tick && event.preventDefault());
    part(this.view, ".db-afresh").addEventListener("click", () => {
      this.#afresh();
      changed();
    });
  }

  request() {
    return this.#given ?? { counts: {} };
  }

  showGame() {
    this.#afresh();
    this.view.hidden = true;
  }

  /**
   * @param {Message} reply
   * @param {boolean} isMine
   */
  follow({ sheet, use = [], skip = [], meanings = [] }, isMine) {
    if (!(isMine && this.#given)) return;
    this.#given = { file: this.#given.file, use, skip, meanings };
    const focused = this.cells.querySelector("input:focus")?.getAttribute("value");
    const boxes = () => [...this.cells.querySelectorAll(".db-scroll")];
    const scrolls = boxes().map((box) => [box.scrollLeft, box.scrollTop]);
    setMarkup(this.cells, sheet ?? "");
    this.view.hidden = !sheet;
    part(this.view, ".db-afresh").toggleAttribute(
      "disabled",
      ![...use, ...skip, ...meanings].length,
    );
    for (const [at, [left, top]] of scrolls.entries()) boxes()[at]?.scrollTo(left, top);
    const again = [...this.cells.querySelectorAll("input")].find(({ value }) => value === focused);
    again?.focus({ preventScroll: true });
  }

  /**
   * Change the page above the sheet without moving its boxes from under the pointer.
   * @param {() => void} change
   */
  holdingStill(change) {
    const isInUse = this.cells.matches(":focus-within, :hover");
    steadily(() => (isInUse && !this.view.hidden ? this.cells : undefined), change);
  }

  /** @param {Message} answer */
  settle({ use = [], skip = [], meanings = [] }) {
    this.#given?.use.push(...use);
    this.#given?.skip.push(...skip);
    this.#given?.meanings.push(...meanings);
  }

  #afresh() {
    if (this.#given) this.#given = unanswered(this.#given.file);
  }

  /** @param {string | null} words What to say beside the button. */
  #close(words, pause = 0) {
    this.#turn++;
    this.#given = null;
    this.view.hidden = true;
    this.name.textContent = words;
    this.changed(pause);
  }

  /** @param {Blob} blob */
  #open(blob, pause = 0) {
    const isFile = blob instanceof File;
    if (isFile) this.paste.value = "";
    this.#close(isFile ? blob.name : this.prompt, pause);
    if (!isFile && !blob.size) return;
    const [turn, reader] = [this.#turn, new FileReader()];
    reader.addEventListener("loadend", () => {
      if (turn !== this.#turn) return;
      if (reader.error) return this.#close("That file could not be opened. Choose it again.");
      this.#given = unanswered(String(reader.result).split(",")[1] ?? "");
      this.changed(pause);
    });
    reader.readAsDataURL(blob.slice(0, this.limit + 1)); // enough for Python to refuse it
  }
}

/** @param {string} file */
function unanswered(file) {
  return { file, use: [], skip: [], meanings: [] };
}
