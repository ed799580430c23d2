// Working backwards: the board, the faces, their average and the grid of V light up together.

bringToLife((live, data) => {
  /** @type {{face: number, sides: number, animal: string}[]} */
  const faces = data.faces;
  /** @type {{fox: number, numbat: number, leads: number[], lands: number[], canEnd: boolean}[]} */
  const steps = data.steps;
  /** @type {{name: string, value: string, isExact: boolean, percent: string, chance: number}[]} */
  const states = data.states;
  const buttons = all(live, ".db-face");
  const cells = steps.map(({ fox, numbat }) => one(live, `[data-position="${fox},${numbat}"]`));
  const average = one(live, ".db-average");
  const board = one(live, ".db-track svg");
  const rings = faces.map(({ animal }) =>
    draw(`db-ring db-${animal}`, '<rect x="-32" y="-32" width="64" height="64" rx="6"/>'),
  );
  const fox = draw("db-animal", data.shapes.fox);
  const numbat = draw("db-animal", data.shapes.numbat);
  let now = 0;

  /**
   * @param {string} classes
   * @param {string} shape The package's own SVG.
   */
  function draw(classes, shape) {
    board.insertAdjacentHTML("beforeend", `<g class="${classes}">${shape}</g>`);
    return /** @type {SVGElement} */ (board.lastElementChild);
  }

  /**
   * @param {SVGElement} shape
   * @param {number} square
   */
  function place(shape, square, aside = 0, down = 0) {
    const [x, y] = data.centres[square];
    shape.style.transform = `translate(${x + aside}px, ${y + down}px)`;
  }

  /** @param {number} done How many positions have been worked out. */
  function show(done) {
    now = done - 1;
    const step = steps[now];
    const apart = step.fox === step.numbat ? 14 : 0;
    place(fox, step.fox, -apart, 8);
    place(numbat, step.numbat, apart, 8);
    board.setAttribute("aria-label", `The fox on ${step.fox} and the numbat on ${step.numbat}`);
    step.leads.forEach((lead, face) => {
      place(rings[face], step.lands[face]);
      one(buttons[face], ".db-leads").textContent = states[lead].name;
      one(buttons[face], ".db-worth").textContent = states[lead].value;
    });
    cells.forEach((cell, index) => {
      const { chance } = states[index];
      cell.textContent = index <= now ? inBrief(chance) : "?";
      cell.style.setProperty("--chance", String(index <= now ? chance : 0));
      cell.classList.toggle("db-now", index === now);
      cell.classList.toggle("db-used", step.leads.includes(index));
    });
    keepInView(cells[now]);
    average.replaceChildren(...working());
    light(-1);
  }

  /** @param {number} chance */
  function inBrief(chance) {
    if (chance > 0 && chance < 0.005) return "<1";
    return chance >= 0.995 && chance < 1 ? ">99" : (100 * chance).toFixed(0);
  }

  /** @param {HTMLElement} cell Only its pane scrolls, never the page. */
  function keepInView(cell) {
    const pane = one(live, ".db-pane");
    pane.scrollTo(cell.offsetLeft - pane.clientWidth / 2, cell.offsetTop - pane.clientHeight / 2);
  }

  function working() {
    const { leads, canEnd } = steps[now];
    const here = states[now];
    const terms = leads.flatMap((lead, face) => {
      const times = faces[face].sides > 1 ? `${faces[face].sides} × ` : "";
      return [" + ", element("span", times + states[lead].value)];
    });
    const sides = faces.reduce((total, face) => total + face.sides, 0);
    const equals = [now, ...leads].every((state) => states[state].isExact) ? "=" : "≈";
    const result = element("b", `${here.value}, or ${here.percent}`);
    const parts = [`V${here.name} = (`, ...terms.slice(1), `) ÷ ${sides} ${equals} `, result, "."];
    if (!canEnd) parts.push(" The game can never end from here, so V is 0.");
    else if (leads.some((lead) => lead >= now && lead < steps.length)) {
      parts.push(" This uses a V that we had not yet worked out, so it is an equation to solve.");
    }
    if (now === data.start) parts.push(" This is the starting position, so we have the answer.");
    return parts;
  }

  /** @param {number} face Or -1, for none. */
  function light(face) {
    for (const lit of all(live, ".db-lit")) lit.classList.remove("db-lit");
    const parts = [buttons[face], rings[face], all(average, "span")[face]];
    for (const part of [...parts, cells[steps[now].leads[face]]]) part?.classList.add("db-lit");
    if (rings[face]) fox.before(rings[face]); // above any other ring on its square
  }

  const go = stepper(live, show);
  for (const [face, button] of buttons.entries()) whenPointedAt(button, () => light(face));
  for (const [index, cell] of cells.entries()) {
    cell.classList.add("db-arises");
    cell.addEventListener("click", () => go(index + 1));
  }
});
