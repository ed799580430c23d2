// Switches on the Copy buttons of figures and tables, and of what a panel offers to share.
for (const offer of document.querySelectorAll(".db-copyable")) {
  const text = /** @type {HTMLElement} */ (offer.querySelector(".db-to-copy"));
  const button = /** @type {HTMLElement} */ (offer.querySelector(".db-copy"));
  const said = /** @type {HTMLElement} */ (offer.querySelector(".db-copied"));
  button.hidden = false;
  button.addEventListener("click", async () => {
    const isField = text instanceof HTMLTextAreaElement;
    if (isField) text.select();
    else getSelection()?.selectAllChildren(text);
    let copied = true;
    try {
      await navigator.clipboard.writeText(isField ? text.value : text.textContent);
    } catch {
      // A page on plain http, as from a teacher's laptop, has only the older way.
      copied = document.execCommand("copy");
    }
    said.textContent = copied
      ? "Copied."
      : "It is selected: copy it with the keyboard or the menu.";
  });
}
