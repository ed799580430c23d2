// Rolls the front page's two dice, and draws the tally over the stacks of exact chances.
for (const box of document.querySelectorAll(".db-two-dice")) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...box.querySelectorAll(selector)]);
  const throws = all("[data-throw]");
  const stacks = all("[data-total]");
  const [chart] = all(".db-stacks");
  const [said] = all(".db-rolled");
  const [thrown] = all(".db-thrown");
  const opening = said.textContent;
  /** @type {Map<HTMLElement, number>} */
  const tally = new Map();
  let rolls = 0;

  /** @param {number} number */
  const spell = (number) => number.toLocaleString("en-GB");
  /** @param {HTMLElement} pair */
  const stackOf = (pair) => /** @type {HTMLElement} */ (pair.parentElement);
  /** @param {HTMLElement} stack */
  const count = (stack) => tally.get(stack) ?? 0;

  const rollOnce = () => {
    const pair = throws[Math.floor(Math.random() * throws.length)];
    tally.set(stackOf(pair), count(stackOf(pair)) + 1);
    rolls += 1;
    return pair;
  };

  /** @param {HTMLElement} [last] */
  const draw = (last) => {
    // Heights are in pairs of dice. The first rolls add one each, or a lone roll would be 36 high.
    const scale = throws.length / Math.max(rolls, throws.length);
    for (const stack of stacks) stack.style.setProperty("--rolled", String(count(stack) * scale));
    chart.style.setProperty("--tallest", String(Math.max(...stacks.map(count)) * scale));
    for (const pair of throws) pair.classList.toggle("db-last", pair === last);
    box.classList.toggle("db-started", rolls > 0);
  };

  /** @param {HTMLElement} last */
  const report = (last) => {
    const stack = stackOf(last);
    const { total, exact } = stack.dataset;
    const share = ((100 * count(stack)) / rolls).toFixed(2);
    const soFar = `That total came up in ${spell(count(stack))} of ${spell(rolls)} rolls`;
    return [
      `${last.dataset.throw} make ${total}.`,
      rolls > 1 ? `${soFar}, or ${share}%.` : "",
      `Its exact chance is ${exact}.`,
    ].join(" ");
  };

  /** @param {number} times */
  const roll = (times) => {
    for (let done = 1; done < times; done++) rollOnce();
    const last = rollOnce();
    thrown.replaceChildren(...last.cloneNode(true).childNodes); // new dice, so they tumble again
    said.textContent = report(last);
    draw(last);
  };

  const startAgain = () => {
    tally.clear();
    rolls = 0;
    said.textContent = opening;
    draw();
    all("button")[0].focus(); // the button that was pressed has gone
  };

  for (const button of box.querySelectorAll("button")) {
    const times = Number(button.value);
    button.addEventListener("click", () => (times ? roll(times) : startAgain()));
  }
  for (const part of all("[hidden]")) part.hidden = false;
}
