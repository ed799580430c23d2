// A thousand games, shown as they mount up. The slider goes back to any earlier count.

import { part } from "./dom.js";
import { setMarkup } from "./markup.js";

const FRAME = 110; // ms

export class Film {
  /** @type {import("./python.js").Message} */
  #reel = {};
  #timer = 0;

  /** @param {HTMLElement} area */
  constructor(area) {
    this.area = area;
    this.slider = part(area, "input", HTMLInputElement);
    this.slider.addEventListener("input", () => {
      clearInterval(this.#timer);
      this.#showFrame(this.slider.valueAsNumber);
    });
  }

  /**
   * @param {import("./python.js").Message} reel
   * @param {boolean} fromStart
   */
  show(reel, fromStart) {
    this.clear();
    this.#reel = reel;
    const last = reel.frames.length - 1;
    this.slider.max = String(last);
    this.area.hidden = false;
    const moving = fromStart && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#showFrame(moving ? 0 : last);
    if (!moving) return;
    this.#timer = setInterval(() => {
      this.#showFrame(this.slider.valueAsNumber + 1);
      if (this.slider.valueAsNumber === last) clearInterval(this.#timer);
    }, FRAME);
  }

  clear() {
    clearInterval(this.#timer);
    this.area.hidden = true;
  }

  /** @param {number} frame */
  #showFrame(frame) {
    const games = this.#reel.games[frame];
    const words = `After ${games.toLocaleString("en")} ${games === 1 ? "game" : "games"}`;
    this.slider.value = String(frame);
    this.slider.setAttribute("aria-valuetext", words);
    part(this.area, ".db-so-far").textContent = words;
    setMarkup(part(this.area, ".db-frames"), this.#reel.frames[frame]);
  }
}
