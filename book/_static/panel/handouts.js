// Handouts for the panel's rules. Python writes what they say, and makes a Word file of that or
// leaves it for typst to lay out.

import { make, part } from "./dom.js";
import { explained } from "./loading.js";
import { Status } from "./status.js";

const LETTER_COUNTRIES = ["US", "CA", "MX", "PH"];
const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

/** @typedef {{kind: string, level: string, format: string, paper: string}} Order */

export class Handouts {
  /** @type {Worker | null} Started by the first press, since it is a large download. */
  #typst = null;
  /** @type {((pdf: Uint8Array<ArrayBuffer> | null) => void) | null} */
  #finish = null;
  /** @type {Order[]} Pressed, and not yet saved. */
  #wanted = [];
  #working = false;

  /**
   * @param {HTMLElement} area
   * @param {import("./solver.js").Solver} solver
   */
  constructor(area, solver) {
    this.solver = solver;
    this.made = part(area, ".db-made");
    this.status = new Status(area, {
      stopped: "Cancelled.",
      otherwise: "print the ready-made handouts on the lesson's page",
    });
    this.site = area.dataset.site || new URL("../../", import.meta.url).href;
    const [level, format, paper] = ["level", "format", "paper"].map((name) =>
      part(area, `.db-${name}`, HTMLSelectElement),
    );
    if (LETTER_COUNTRIES.includes(navigator.language.split("-")[1])) paper.value = "letter";
    for (const button of area.querySelectorAll("button[data-handout]")) {
      const kind = button.getAttribute("data-handout") ?? "";
      button.addEventListener("click", () =>
        this.#want({ kind, level: level.value, format: format.value, paper: paper.value }),
      );
    }
    this.status.cancel.addEventListener("click", () => {
      if (this.#finish) this.#stop();
      else solver.stop();
      this.status.idle(this.status.words.stopped);
    });
  }

  /** The rules have changed, so nothing made for the old ones may be offered. */
  clear() {
    for (const link of this.made.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    for (const item of this.made.querySelectorAll("li:not(.db-dropped)")) item.remove();
    if (this.#finish) this.#stop();
    this.status.idle();
    if (this.#wanted.length) {
      this.made.append(
        make("li", "db-error db-dropped", "The rules changed before it was made. Press again."),
      );
    }
    this.#wanted = [];
  }

  /** The panel is gone, and its PDF maker holds a lot of memory. */
  close() {
    this.clear();
    this.#stop();
  }

  /** @param {Order} order */
  async #want(order) {
    if (this.#wanted.some((other) => JSON.stringify(other) === JSON.stringify(order))) return;
    this.made.querySelector(".db-dropped")?.remove();
    this.#wanted.push(order);
    if (this.#working) return;
    this.#working = true;
    this.status.bringIntoView();
    while (this.#wanted.length) {
      const [next] = this.#wanted;
      const goOn = await this.#make(next);
      this.#wanted = goOn ? this.#wanted.filter((other) => other !== next) : [];
    }
    this.#working = false;
  }

  /**
   * Says whether it is worth going on to the next.
   * @param {Order} order
   */
  async #make(order) {
    const reply = await this.solver.ask({ do: "handout", ...order, site: this.site }, this.status);
    if (!reply) return false;
    if (reply.error) {
      this.made.append(make("li", "db-error", reply.error));
      return true;
    }
    const bytes = reply.word
      ? Uint8Array.from(atob(reply.word), (letter) => letter.charCodeAt(0))
      : await this.#compile(reply);
    if (!bytes) return false;
    const { file, word } = reply;
    const href = URL.createObjectURL(new Blob([bytes], { type: word ? WORD : "application/pdf" }));
    Object.assign(make("a"), { href, download: file }).click();
    const link = word
      ? Object.assign(make("a", "", `Save ${file} again`), { href, download: file })
      : Object.assign(make("a", "", `Open ${file}`), { href, target: "_blank" });
    this.made.append(make("li", "", link, order.paper === "a4" ? " (A4)" : " (Letter)"));
    this.status.idle(`${file} is in your downloads.${word ? "" : " Print it at its actual size."}`);
    return true;
  }

  /**
   * @param {import("./python.js").Message} request
   * @returns {Promise<Uint8Array<ArrayBuffer> | null>}
   */
  #compile(request) {
    this.status.busy("Laying out the page…");
    this.#typst ??= this.#start();
    this.#typst.postMessage(request);
    return new Promise((resolve) => {
      this.#finish = (pdf) => {
        this.#finish = null;
        resolve(pdf);
      };
    });
  }

  #start() {
    const worker = new Worker(new URL("typst.js", import.meta.url), { type: "module" });
    /** @param {import("./python.js").Message} message */
    const hear = ({ share, failed, cause, pdf }) => {
      if (worker !== this.#typst) return;
      if (pdf) this.#finish?.(pdf);
      else if (failed) {
        this.#stop();
        this.status.fail(explained("The PDF maker", failed, cause));
      } else this.status.busy("Loading the PDF maker. It is a large file, needed once…", 3 * share);
    };
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", () =>
      hear({ failed: "its script did not load", cause: "download" }),
    );
    return worker;
  }

  #stop() {
    this.#typst?.terminate();
    this.#typst = null;
    this.#finish?.(null);
  }
}
