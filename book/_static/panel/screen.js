// Full screen, for a projector. A browser that has no such thing, or refuses, fills its window.

import { part } from "./dom.js";

export class FullScreen {
  /**
   * @param {HTMLElement} area Its `.db-project` button fills the screen with it.
   * @param {() => void} [changed]
   */
  constructor(area, changed = () => {}) {
    this.area = area;
    this.changed = changed;
    this.button = part(area, ".db-project");
    this.button.hidden = false;
    this.button.addEventListener("click", () => (this.isOn ? this.leave() : this.enter()));
    area.addEventListener("fullscreenchange", () => this.#set(document.fullscreenElement === area));
    // On the page, since the button that had the keyboard may have gone with the last roll.
    addEventListener("keydown", ({ key }) => key === "Escape" && this.isOn && this.leave());
  }

  get isOn() {
    return this.area.classList.contains("db-full");
  }

  enter() {
    this.#set(true);
    this.button.focus({ preventScroll: true });
    if (document.fullscreenEnabled) this.area.requestFullscreen().catch(() => {});
  }

  leave() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.#set(false);
  }

  /** @param {boolean} on */
  #set(on) {
    if (on === this.isOn) return;
    this.area.classList.toggle("db-full", on);
    this.button.textContent = on ? "Leave full screen" : "Full screen";
    if (!on) this.area.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.changed();
  }
}
