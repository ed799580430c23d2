// The start's row of each power of P, shown as probability flowing through the state diagram.

bringToLife((live, data) => {
  /** @type {{name: string, isEnding: boolean}[]} */
  const states = data.states;
  /** @type {{from: number, to: number, chance: number, entry: string}[]} */
  const arrows = data.arrows;
  const boxes = all(live, ".db-state");
  const paths = all(live, ".db-arrow");
  const rows = all(live, ".db-row");
  const diagram = one(live, ".db-flow");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  /** @type {number[][]} */
  const after = [states.map((_, state) => (state === data.start ? 1 : 0))];
  for (let k = 0; k < data.rolls; k++) {
    const next = states.map(() => 0);
    for (const { from, to, chance } of arrows) next[to] += after[k][from] * chance;
    after.push(next);
  }

  /**
   * The chance of some states. Floats cannot tell nearly 1 from 1, but the other states can.
   * @param {number} k
   * @param {(state: (typeof states)[0]) => boolean} counts
   */
  function chanceOf(k, counts) {
    const inside = after[k].filter((_, state) => counts(states[state]));
    if (after[k].every((chance, state) => !chance || counts(states[state]))) return 1;
    const total = inside.reduce((sum, chance) => sum + chance, 0);
    return Math.min(total, 1 - Number.EPSILON);
  }

  /** @param {number} k */
  function show(k) {
    states.forEach((state, index) => {
      const chance = chanceOf(k, (other) => other === state);
      const text = chance && chance < 0.0001 ? "<0.01%" : percent(chance);
      one(boxes[index], ".db-chance").textContent = chance ? text : "";
      one(boxes[index], ".db-level").style.opacity = String(Math.sqrt(chance));
      boxes[index].setAttribute("aria-label", `${state.name}: ${text}`);
    });
    arrows.forEach(({ from, chance }, index) => {
      const flow = k ? after[k - 1][from] * chance : 0;
      paths[index].classList.toggle("db-carries", flow > 0);
      paths[index].style.setProperty("--flow", String(Math.sqrt(flow)));
      if (flow && !calm.matches) {
        const dashes = { strokeDasharray: ["6 5", "6 5"], strokeDashoffset: [44, 0] };
        paths[index].animate(dashes, 900);
      }
    });
    const shares = [
      chanceOf(k, (state) => state.name === "numbat"),
      chanceOf(k, (state) => !state.isEnding),
      chanceOf(k, (state) => state.name === "fox"),
    ];
    all(live, ".db-outcomes span").forEach((part, index) => {
      part.style.width = `${100 * shares[index]}%`;
    });
    const [numbat, playing, fox] = shares.map(percent);
    one(live, ".db-so-far-k").replaceChildren(
      element("b", `After ${k} ${k === 1 ? "roll" : "rolls"},`),
      ` the numbat has won ${numbat} of games, the fox has won ${fox}, and ${playing} are still going.`,
    );
    diagram.classList.toggle("db-pointing", k === 0);
  }

  /** @param {number} state */
  function point(state) {
    for (const parts of [boxes, rows]) {
      for (const [index, part] of parts.entries()) part.classList.toggle("db-lit", index === state);
    }
    for (const [index, box] of boxes.entries()) box.tabIndex = index === state ? 0 : -1;
    for (const [index, path] of paths.entries()) {
      path.classList.toggle("db-lit", arrows[index].from === state);
    }
    const row = arrows.filter(({ from }) => from === state);
    one(live, ".db-row-in-words").replaceChildren(
      element("b", `The row for ${states[state].name}: `),
      `${row.map(({ to, entry }) => `${entry}\u00a0to\u00a0${states[to].name}`).join(", ")}.`,
    );
    diagram.classList.add("db-pointing");
  }

  /** @type {Record<string, number>} */
  const keys = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  boxes.forEach((box, state) => {
    for (const part of [box, rows[state]]) {
      whenPointedAt(part, () => point(state));
      part.addEventListener("mouseleave", () => diagram.classList.remove("db-pointing"));
    }
    box.addEventListener("keydown", (press) => {
      if (!keys[press.key]) return;
      press.preventDefault();
      boxes[state + keys[press.key]]?.focus();
    });
  });
  point(data.start);
  stepper(live, show);
});
