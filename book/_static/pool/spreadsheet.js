// A file, or pasted cells. They go to Python in this page, and are never stored or sent on.

import { part } from "../panel/dom.js";
import { Reading } from "./reading.js";

const PAUSE = 400;

/** @typedef {import("../panel/python.js").Message} Message */

export class Spreadsheet {
  /** @type {{file: string, kept?: object} | null} With the rules to keep, despite the file's own. */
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
    this.reading = new Reading(part(panel, ".db-sheet"), changed);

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
  }

  request() {
    return this.#given ? { ...this.#given, ...this.reading.request() } : { counts: {} };
  }

  showGame() {
    this.reading.close();
  }

  /**
   * @param {Message} reply
   * @param {boolean} isMine
   */
  follow({ sheet, report }, isMine) {
    if (isMine && this.#given) this.reading.show(sheet, Boolean(report));
  }

  /** @param {Message} answer */
  settle({ kept }) {
    if (this.#given) this.#given.kept = kept;
  }

  /** @param {string | null} words What to say beside the button. */
  #close(words, pause = 0) {
    this.#turn++;
    this.#given = null;
    this.reading.close();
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
      this.#given = { file: String(reader.result).split(",")[1] ?? "" };
      this.changed(pause);
    });
    reader.readAsDataURL(blob.slice(0, this.limit + 1)); // enough for Python to refuse it
  }
}
