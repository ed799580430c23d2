// The adviser for a real box. The page keeps only the taps; Python replays them and draws.

import { part } from "./dom.js";
import { setMarkup } from "./markup.js";
import { keep, onChangeElsewhere, recallJson } from "./saved.js";
import { Status } from "./status.js";

const UNDOABLE = 200; // taps. Games that ended longer ago than this are forgotten

export class Adviser {
  /** @type {{rules: string, taps: unknown[][]}} Python ignores taps made under other rules. */
  #box = recalled();
  /** The rules of the box on show, as Python spells them. */
  #rules = "";
  #latest = 0;

  /**
   * @param {HTMLDetailsElement} area
   * @param {import("./solver.js").Solver} solver
   */
  constructor(area, solver) {
    this.area = area;
    this.solver = solver;
    this.body = part(area, ".db-advice");
    this.status = new Status(area, { stopped: "Cancelled.", otherwise: "use dicebook advise" });
    this.status.cancel.addEventListener("click", () => solver.stop());
    area.addEventListener("toggle", () => this.show());
    part(area, ".db-retry").addEventListener("click", () => this.show());
    this.body.addEventListener("click", ({ target, detail }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (!button) return;
      // A move's button goes once it is made, so the same tap twice would be a slip.
      if (detail > 1 && button.closest(".db-moves")) return;
      const taps = this.#box.rules === this.#rules ? this.#box.taps : [];
      if (button.matches(".db-undo")) taps.pop();
      else taps.push(JSON.parse(button.dataset.tap ?? `["tile", ${button.value}]`));
      const oldest = taps.map(([kind]) => kind).lastIndexOf("open", -UNDOABLE);
      this.#box = { rules: this.#rules, taps: taps.slice(Math.max(0, oldest)) };
      keep("adviser", JSON.stringify(this.#box));
      this.show();
    });
    onChangeElsewhere("adviser", () => {
      this.#box = recalled();
      this.show();
    });
  }

  clear() {
    this.body.hidden = true;
  }

  async show() {
    if (!this.area.open) return;
    const ticket = ++this.#latest;
    const view = await this.solver.ask({ do: "advise", ...this.#box }, this.status);
    if (ticket !== this.#latest) return;
    part(this.area, ".db-retry").hidden = Boolean(view);
    if (view?.error) this.status.say(view.error, true);
    if (!view || view.error) return;
    this.#rules = view.rules;
    const focused = this.body.contains(document.activeElement) ? document.activeElement : null;
    for (const name of ["box", "rolls", "moves"]) {
      setMarkup(part(this.body, `[data-part="${name}"]`), view[name]);
    }
    part(this.body, ".db-verdict").textContent = view.message;
    this.body.hidden = false;
    if (focused instanceof HTMLButtonElement && !focused.isConnected) this.#refocus(focused);
  }

  /** @param {HTMLButtonElement} gone The keyboard stays on its like, or goes back to the rolls. */
  #refocus(gone) {
    const same = [...this.body.querySelectorAll("button")].find(
      (button) => button.dataset.tap === gone.dataset.tap && button.value === gone.value,
    );
    (same ?? part(this.body, '[data-part="rolls"]')).focus({ preventScroll: true });
  }
}

function recalled() {
  return recallJson("adviser") ?? { rules: "", taps: [] };
}
