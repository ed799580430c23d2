// What the site's theme leaves undone for keyboards, phones and printers.
{
  // Let the keyboard scroll whatever is too wide for the screen.
  const makeReachable = () => {
    for (const box of document.querySelectorAll("div.math, pre, .pst-scrollable-table-container")) {
      if (box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", "0");
    }
  };
  const watcher = new ResizeObserver(makeReachable);
  for (const article of document.querySelectorAll("article")) watcher.observe(article);

  for (const box of document.querySelectorAll(".db-scroll")) {
    box.addEventListener("scroll", () => box.classList.toggle("db-scrolled", box.scrollLeft > 0));
  }

  // On a phone each list of contents is a drawer, which would hide the place that was chosen.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element) target.closest("a[href]")?.closest("dialog")?.close();
  });

  // A link to a passage that is now on another page goes on to it.
  const followOn = () => {
    const moved = document.getElementById(location.hash.slice(1));
    if (moved instanceof HTMLAnchorElement && moved.matches(".db-moved"))
      location.replace(moved.href);
  };
  addEventListener("hashchange", followOn);
  followOn();

  // Paper is white. The theme's colours hang on this attribute, so no print style can undo them.
  const page = document.documentElement.dataset;
  let wasDark = false;
  addEventListener("beforeprint", () => {
    wasDark ||= page.theme === "dark";
    page.theme = "light";
  });
  addEventListener("afterprint", () => {
    if (wasDark) page.theme = "dark";
    wasDark = false;
  });

  // Paper cannot be unfolded. Answers stay shut, and so do tables that would fill many sheets,
  // and the example of a class's report, which might be taken for the reader's own.
  const MOST_ROWS = 60;
  /** @param {Element} fold */
  const belongsOnPaper = (fold) => {
    if (fold.matches(".db-reveal, .db-aside-fold")) return true;
    if (fold.closest(".db-spoiler, .db-offers, .db-panel, details.hide")) return false;
    const isShort = fold.querySelectorAll("tr").length <= MOST_ROWS;
    return isShort && fold.querySelector("table, img, .db-fraction") !== null;
  };
  /** @type {Element[]} */
  const opened = [];
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("main details:not([open])")) {
      if (!belongsOnPaper(fold)) continue;
      fold.toggleAttribute("open", true);
      opened.push(fold);
    }
  });
  addEventListener("afterprint", () => {
    for (const fold of opened.splice(0)) fold.removeAttribute("open");
  });
}
