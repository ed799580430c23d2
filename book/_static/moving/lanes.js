// Design a fair board. The chances are the chapter's integral over Poisson clocks, in floats.

bringToLife((live, data) => {
  /** @type {number[]} The rate of each horse's clock. */
  const ways = data.ways;
  /** @type {[number, number[]][]} The chance of each set of runners. */
  const fields = data.fields;
  const rows = all(live, ".db-lane:not(.db-headings)");
  /** @type {HTMLInputElement[]} */
  const sliders = all(live, ".db-strip input");
  /** @type {HTMLInputElement} */
  const together = one(live, "[type=checkbox]");
  /** @type {HTMLAnchorElement | null} A page that stands alone may have no site to link to. */
  const link = live.querySelector(".db-print-it a");
  const choices = all(live, ".db-choices button");
  /** @type {number[][]} One for each choice. The last is the reader's, which no other replaces. */
  const boards = [...data.boards.map((/** @type {unknown[]} */ board) => board[1]), []];
  const yours = boards.length - 1;
  const saved = memory("board", data.command + boards[0]);
  const lanesNow = () => sliders.map((slider) => slider.valueAsNumber);

  /**
   * The chance that a horse is still running at a time and, if so, its rate of finishing.
   * @param {number} rate
   * @param {number} lane
   * @param {number} time
   */
  function clock(rate, lane, time) {
    let oneShort = Math.exp(-rate * time);
    let running = oneShort;
    for (let moves = 1; moves < lane; moves++) {
      oneShort *= (rate * time) / moves;
      running += oneShort;
    }
    return { running, finishing: running ? (rate * oneShort) / running : 0 };
  }

  /**
   * Time goes up by a fixed ratio, since in log time each horse's finish is one smooth hump.
   * @param {number[]} lanes
   */
  function chances(lanes) {
    const step = 0.4 / Math.sqrt(lanes.reduce((total, lane) => total + lane));
    const first = 1e-12 / Math.max(...ways);
    const last = Math.max(...lanes.map((lane, horse) => (2 * lane + 60) / ways[horse]));
    const wins = lanes.map(() => 0);
    for (let time = first; time < last; time *= Math.exp(step)) {
      const clocks = lanes.map((lane, horse) => clock(ways[horse], lane, time));
      for (const [weight, runners] of fields) {
        let stillOn = weight * time * step;
        for (const horse of runners) stillOn *= clocks[horse].running;
        for (const horse of runners) wins[horse] += stillOn * clocks[horse].finishing;
      }
    }
    // Every runner has some chance, however floats round it.
    return wins.map((win) => Math.max(Number.MIN_VALUE, Math.min(win, 1 - Number.EPSILON)));
  }

  function show() {
    const lanes = lanesNow();
    const wins = chances(lanes);
    const share = 1 / lanes.length;
    const scale = Math.max(Math.min(1, 1.6 * share), ...wins);
    live.style.setProperty("--share", String(share / scale));
    rows.forEach((row, horse) => {
      row.style.setProperty("--lane", String(lanes[horse]));
      row.style.setProperty("--wins", String(wins[horse] / scale));
      one(row, ".db-strip i").textContent = String(lanes[horse]);
      one(row, ".db-chance").textContent = percent(wins[horse]);
      sliders[horse].setAttribute("aria-valuetext", `${lanes[horse]}: ${percent(wins[horse])}`);
    });
    one(live, ".db-gap").replaceChildren(
      element("b", `The gap is ${decimal(100 * (Math.max(...wins) - Math.min(...wins)))}`),
      " percentage points, from the best chance to the worst.",
      ` On a fair board, every bar would end at the line, which marks ${percent(share)}.`,
    );
    choices.forEach((button, board) => {
      button.setAttribute("aria-pressed", String(`${boards[board]}` === `${lanes}`));
      button.setAttribute("aria-disabled", String(!boards[board].length));
    });
    offerToPrint(lanes);
  }

  /** @param {number[]} lanes A horse that never runs keeps the lane that it had. */
  function offerToPrint(lanes) {
    /** @type {[number, number][]} */
    const whole = data.wholeBoard;
    const spelt = whole.map(([horse, lane]) => lanes[data.horses.indexOf(horse)] ?? lane).join();
    one(live, ".db-print-it code").textContent = data.command + spelt;
    if (!link) return;
    const query = new URLSearchParams(link.search);
    query.set("lanes", spelt);
    link.search = query.toString().replaceAll("%2C", ",");
  }

  /**
   * @param {number} horse
   * @param {number} lane
   */
  function setLane(horse, lane) {
    sliders.forEach((slider, other) => {
      const follows = together.checked && ways[other] === ways[horse];
      if (other === horse || follows) slider.valueAsNumber = lane;
    });
    boards[yours] = lanesNow();
    show();
    keep();
  }

  /** @param {number[]} lanes */
  function setBoard(lanes) {
    for (const [horse, slider] of sliders.entries()) slider.valueAsNumber = lanes[horse];
    show();
  }

  function keep() {
    saved.keep({ lanes: lanesNow(), yours: boards[yours], together: together.checked });
  }

  sliders.forEach((slider, horse) => {
    const [shorten, lengthen] = all(rows[horse], "button");
    slider.addEventListener("input", () => setLane(horse, slider.valueAsNumber));
    shorten.addEventListener("click", () => setLane(horse, slider.valueAsNumber - 1));
    lengthen.addEventListener("click", () => setLane(horse, slider.valueAsNumber + 1));
  });
  choices.forEach((button, board) => {
    button.addEventListener("click", () => {
      if (!boards[board].length) return;
      setBoard(boards[board]);
      keep();
    });
  });
  together.addEventListener("change", keep);
  const kept = saved.recall();
  boards[yours] = kept?.yours ?? [];
  together.checked = kept?.together ?? true;
  setBoard(kept?.lanes ?? boards[0]);
});
