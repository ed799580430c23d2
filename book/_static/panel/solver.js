// The rules are what the form holds, and nothing keeps a copy: every request reads them from it.

/** @typedef {import("./python.js").Message} Message */
/** @typedef {import("./status.js").Status} Status */

export class Solver {
  /** Counts the changes of rules, so that a reply to older ones is known. */
  #edition = 0;
  /** @type {string} Only to tell a change from a repeat. */
  #spelt;
  /** @type {"answered" | "asked" | "unanswered"} */
  #state = "answered";
  #timer = 0;

  /**
   * @param {import("./python.js").Asker} python
   * @param {import("./form.js").Form} form
   * @param {Status} status
   * @param {{changed: () => void, solved: (reply: Message) => void}} react
   */
  constructor(python, form, status, react) {
    this.python = python;
    this.form = form;
    this.status = status;
    this.react = react;
    this.#spelt = JSON.stringify(form.values);
  }

  get game() {
    return this.form.game;
  }

  /** For a panel that starts with no answer: whatever the form holds is a change. */
  forget() {
    this.#spelt = "";
  }

  /** @param {number} pause How long to wait for more typing. */
  follow(pause) {
    const spelt = JSON.stringify(this.form.values);
    if (spelt !== this.#spelt) {
      this.#spelt = spelt;
      this.#edition++;
      this.#state = "unanswered";
      this.react.changed();
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#solve(), pause);
  }

  /**
   * A reply about the form's rules, or null if they changed first, or the work was stopped.
   * @param {Message} request
   * @param {Status} status
   */
  async ask(request, status) {
    this.#solve();
    const edition = this.#edition;
    const reply = await this.python.queue(this.#with(request), status);
    if (edition === this.#edition) return reply;
    if (!reply) status.idle();
    return null;
  }

  stop() {
    this.python.stop();
  }

  async #solve() {
    if (this.#state !== "unanswered") return;
    this.#state = "asked";
    const edition = this.#edition;
    const reply = await this.python.ask(this.#with({ do: "solve" }), this.status);
    if (edition !== this.#edition) return;
    this.#state = reply && !reply.error ? "answered" : "unanswered";
    if (reply) this.react.solved(reply);
  }

  /** @param {Message} request */
  #with(request) {
    return { ...request, game: this.form.game, values: this.form.values };
  }
}
