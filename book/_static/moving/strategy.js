// The whole strategy, one position at a time. Positions and moves are the solver's bit masks.

bringToLife((live, data) => {
  /** @type {{bit: number, shuts: number, opens: number}[]} */
  const tiles = data.rows.flat();
  /** @type {Record<number, [value: number, rank: number, note: number]>} */
  const positions = data.positions;
  /** @type {Record<string, [mask: number, looksAt: number, name: string][]>} */
  const moves = data.moves;
  const buttons = all(live, ".db-tile-row button");
  const summary = one(live, ".db-position");
  const undo = one(live, ".db-undo-tap");
  const worth = data.isChance ? percent : decimal;
  /** @type {number[]} */
  const earlier = [];
  const saved = memory("box", buttons.map((button) => button.textContent).join());
  const kept = saved.recall()?.open;
  /** @type {number} */
  let open = kept in positions ? kept : data.start;

  /** @param {number} position */
  function goTo(position) {
    if (position !== open) earlier.push(open);
    setBox(position);
  }

  /** @param {number} position */
  function setBox(position) {
    open = position;
    saved.keep({ open });
    show();
  }

  /** @param {string} roll Its legal moves, best first. */
  function ranked(roll) {
    return moves[roll]
      .filter(([mask, looksAt]) => (open & looksAt) === mask)
      .map(([mask, , name]) => {
        const [value, rank] = positions[open ^ mask];
        return { name, leaves: open ^ mask, value, rank };
      })
      .sort((first, second) => second.rank - first.rank);
  }

  /** @param {string} roll */
  function row(roll) {
    const options = ranked(roll);
    const [best] = options;
    const plays = options
      .filter(({ rank }) => rank === best.rank)
      .flatMap(({ name, leaves }) => {
        const play = element("button", name);
        play.addEventListener("click", () => {
          goTo(leaves);
          summary.focus({ preventScroll: true }); // since the button has gone
        });
        return [" or ", play];
      });
    const others = options
      .filter(({ rank }) => rank !== best.rank)
      .map(({ name, value }) => {
        const cost = Math.abs(value - best.value) * (data.isChance ? 100 : 1);
        const space = data.isChance ? "\u00a0" : " "; // a score's cost may be too long to keep by it
        return `${name}${space}(${cost ? decimal(cost) : "wins less often"})`;
      });
    return element(
      "tr",
      element("th", roll),
      element("td", ...plays.slice(1)),
      element("td", worth(best.value)),
      element("td", others.join(", ")),
    );
  }

  /**
   * @param {[roll: string, ways: number][]} stuck The rolls that have no move.
   * @param {number} others How many rolls have one.
   */
  function whenStuck(stuck, others) {
    if (!others) return "Whatever you roll, there is no move.";
    const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
    const names = either.format(stuck.map(([roll]) => roll));
    const chance = stuck.reduce((total, [, ways]) => total + ways, 0) / data.outOf;
    return `There is no move if you roll ${names}. The chance of that is ${percent(chance)}.`;
  }

  function show() {
    const [value, , note] = positions[open];
    const [remark, dice] = data.notes[note];
    /** @type {[roll: string, ways: number][]} */
    const rolls = data.throws[dice] ?? [];
    const playable = rolls.filter(([roll]) => ranked(roll).length);
    const stuck = rolls.filter((roll) => !playable.includes(roll));
    tiles.forEach(({ bit }, index) => {
      buttons[index].setAttribute("aria-pressed", String(Boolean(open & bit)));
    });
    undo.setAttribute("aria-disabled", String(!earlier.length));
    summary.replaceChildren(
      `With these tiles open and best play, the ${data.measure} is `,
      element("b", worth(value)),
      `. ${remark}`,
    );
    one(live, "tbody").replaceChildren(...playable.map(([roll]) => row(roll)));
    one(live, ".db-ranked").hidden = !playable.length;
    one(live, ".db-stuck").textContent = stuck.length ? whenStuck(stuck, playable.length) : "";
  }

  tiles.forEach(({ bit, shuts, opens }, index) => {
    buttons[index].addEventListener("click", () => goTo(open & bit ? open & ~shuts : open | opens));
  });
  undo.addEventListener("click", () => setBox(earlier.pop() ?? open));
  one(live, ".db-full-box").addEventListener("click", () => goTo(data.start));
  show();
});
