// Starts the panels and cells. A classic script, because a browser refuses modules from file://.
{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const scripts = {
    ".db-game": "panel/panel.js",
    ".db-pool": "pool/page.js",
    ".db-cells-help": "cells/page.js",
  };
  for (const [selector, script] of Object.entries(scripts)) {
    const area = document.querySelector(`${selector}[data-runtime="true"]`);
    if (area && location.protocol !== "file:") start(area, new URL(script, here).href);
  }

  /**
   * @param {Element} area
   * @param {string} script
   */
  async function start(area, script) {
    // The address may hold other rules than these links do. The panel writes them afresh.
    if (location.search) {
      for (const link of area.querySelectorAll("a[data-to]")) link.removeAttribute("href");
    }
    say(area, "Starting…");
    try {
      await import(script);
    } catch (error) {
      const isTooOld = error instanceof SyntaxError;
      const advice = isTooOld ? "Try a newer browser." : "Check your connection, and reload.";
      area.classList.remove("db-on");
      say(area, `This part of the page could not start (${error}). ${advice}`);
    }
  }

  /**
   * Replace the notice that asks for JavaScript, which is plainly running.
   * @param {Element} area
   * @param {string} text
   */
  function say(area, text) {
    const pads = area.matches(".db-cells-help") ? document.querySelectorAll(".db-pad") : [];
    for (const each of [area, ...pads]) {
      each.querySelector(":scope > :is(.db-off, .db-notice)")?.replaceChildren(text);
    }
  }
}
