// What a tally holds, and each change to it. Every change can be undone, even after a reload.

/** @type {import("./check.js").Recorded} */
export const OUTCOMES = { name: "outcomes", label: "" };

const GROUPS = 6; // at the start
const STEPS = 40; // other than taps, that can be undone

/** @typedef {{changed: Record<string, string>, words: string}} Rules */
/**
 * What is stored. Later editions must read it.
 * @typedef {object} Kept
 * @property {string[]} names One for each group; most are empty.
 * @property {[number, string, number][]} taps The group, the outcome or number, and the change in
 *   how often it has come up.
 * @property {Rules} [rules] Those that it was played by.
 * @property {boolean} [veiled] Whether the exact chances and the verdict are held back.
 * @property {number} [at] When it was last added to or changed, in milliseconds since 1970.
 * @property {Kept} [before] The tally as it stood before the last change that was not a tap.
 * @property {number} [since] How many of the taps came before that change.
 */

export class TallyRecord {
  /** @param {Partial<Kept> | null} stored */
  constructor(stored) {
    /** @type {Kept} */
    this.kept = { ...blank(), at: 0, ...stored };
  }

  /**
   * Each outcome's wins, for one group or for all.
   * @param {number} [group]
   */
  wins(group) {
    /** @type {Map<string, number>} */
    const wins = new Map();
    for (const [whose, outcome, change] of this.kept.taps) {
      if ((group ?? whose) === whose) wins.set(outcome, (wins.get(outcome) ?? 0) + change);
    }
    return new Map([...wins].filter(([, games]) => games));
  }

  /** @param {number} group Its results, in the order that they came. */
  listed(group) {
    /** @type {string[]} */
    const results = [];
    for (const [, result, change] of this.kept.taps.filter(([whose]) => whose === group)) {
      if (change > 0) results.push(result);
      else results.splice(results.lastIndexOf(result), 1);
    }
    return results;
  }

  /** @param {number} group */
  nameOf(group) {
    return this.kept.names[group] || `Group ${group + 1}`;
  }

  /**
   * @param {number} group
   * @param {string} outcome
   * @param {number} change
   */
  tap(group, outcome, change) {
    this.kept.taps.push([group, outcome, change]);
    this.kept.at = Date.now();
  }

  /** @param {Rules} [rules] Carry on with these wins, as played by those. */
  carryOn(rules) {
    this.#change({ rules });
  }

  undo() {
    const { taps, before, since = 0, veiled } = this.kept;
    if (before && taps.length <= since) this.kept = { at: Date.now(), ...before, veiled };
    else taps.pop();
  }

  /**
   * @param {number} group
   * @param {string} name
   * @param {boolean} isNewEdit One edit is undone as a whole, and not a letter at a time.
   */
  rename(group, name, isNewEdit) {
    if (isNewEdit) this.#change({});
    this.kept.names[group] = name;
  }

  addGroup() {
    const { names } = this.kept;
    const taken = names.map((_, group) => this.nameOf(group));
    let number = names.length + 1;
    while (taken.includes(`Group ${number}`)) number++;
    this.#change({ names: [...names, number === names.length + 1 ? "" : `Group ${number}`] });
  }

  /** @param {number} gone The groups after it keep their numbers, which the pupils know. */
  removeGroup(gone) {
    const names = this.kept.names.map((name, group) => (group > gone ? this.nameOf(group) : name));
    this.#change({
      names: names.filter((_, group) => group !== gone),
      taps: this.kept.taps
        .filter(([group]) => group !== gone)
        .map(([group, outcome, change]) => [group > gone ? group - 1 : group, outcome, change]),
    });
  }

  /** @param {string[]} outcomes */
  leaveOut(outcomes) {
    this.#change({ taps: this.kept.taps.filter(([, outcome]) => !outcomes.includes(outcome)) });
  }

  startAgain() {
    const { taps, names } = this.kept;
    if (taps.length || names.some(Boolean)) this.#change({ ...blank(), rules: undefined });
  }

  /** @param {Partial<Kept>} changes */
  #change(changes) {
    const before = structuredClone(this.kept);
    this.kept = { ...this.kept, ...changes, before, at: Date.now() };
    this.kept.since = this.kept.taps.length;
    /** @type {Kept | undefined} */
    let oldest = this.kept;
    for (let step = 0; step < STEPS; step++) oldest = oldest?.before;
    if (oldest) oldest.before = undefined;
  }
}

/** @returns {Kept} */
function blank() {
  return { names: Array(GROUPS).fill(""), taps: [] };
}
