// A guess before the answer. Making one unfolds the answer that follows it.
for (const guess of document.querySelectorAll(".db-guess")) {
  const controls = /** @type {HTMLElement} */ (guess.querySelector(".db-guessing"));
  const said = /** @type {HTMLElement} */ (guess.querySelector("[role=status]"));
  const slider = guess.querySelector("input");
  const answer = [...document.querySelectorAll(".db-reveal")].find(
    (fold) => guess.compareDocumentPosition(fold) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  controls.hidden = false;

  const showValue = () => {
    const shown = guess.querySelector(".db-guessed");
    if (slider && shown) shown.textContent = `${slider.value}%`;
  };
  slider?.addEventListener("input", showValue);
  addEventListener("pageshow", showValue); // Back restores the slider, but not the figure beside it

  /** @param {HTMLInputElement} input */
  const howClose = (input) => {
    const truth = Number(input.closest("p")?.dataset.truth);
    const miss = Math.round(Math.abs(input.valueAsNumber - truth));
    const way = input.valueAsNumber > truth ? "high" : "low";
    const verdict = miss <= 1 ? "That is very close." : `That is about ${miss} points too ${way}.`;
    return `You guessed ${input.value}%. ${verdict}`;
  };

  const buttons = guess.querySelectorAll("button");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      if (!slider) for (const each of buttons) each.ariaPressed = String(each === button);
      said.textContent = slider ? howClose(slider) : button.value;
      answer?.toggleAttribute("open", true);
    });
  }
}

{
  // A link may lead to an answer or a figure that is folded away. Not every browser unfolds it.
  const unfold = () => {
    const target = document.querySelector(":target");
    let fold = target?.closest("details:not([open])");
    if (!fold) return;
    for (; fold; fold = fold.closest("details:not([open])")) fold.toggleAttribute("open", true);
    target?.scrollIntoView();
  };
  addEventListener("hashchange", unfold);
  addEventListener("load", unfold);
}
