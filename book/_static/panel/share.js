// The links that lead on from the panel, the frame that puts it in another page, and its citation.

import { make, part } from "./dom.js";

/** Python leaves this in a citation, since only the page knows where it is. */
const ADDRESS = "<address>";

export class Share {
  /**
   * @param {HTMLElement} panel
   * @param {import("./form.js").Form} form
   */
  constructor(panel, form) {
    this.panel = panel;
    this.form = form;
    this.alone = part(panel, ".db-alone-link", HTMLAnchorElement);
    this.frame = part(panel, ".db-frame", HTMLTextAreaElement);
    this.citing = part(panel, ".db-cite-it");
    this.citing.hidden = false;
    this.citations = [...this.citing.querySelectorAll("p")].filter((line) => line.dataset.style);
  }

  /** @param {Record<string, string>} citations By style. */
  cite(citations) {
    for (const { dataset } of this.citations) dataset.text = citations[dataset.style ?? ""];
  }

  /** @param {boolean} oddsHidden */
  update(oddsHidden) {
    for (const link of this.panel.querySelectorAll("a[data-to]")) {
      const odds = oddsHidden && link.hasAttribute("data-keeps-odds") ? "&odds=hidden" : "";
      const to = link.getAttribute("data-to");
      link.setAttribute("href", `${to}${this.form.query}${odds}`);
    }
    // With the odds hidden it is for pupils, who should not be offered the answer key.
    const show = document.documentElement.dataset.show;
    if (show === "adviser" || show === "play") this.alone.search += `&show=${show}`;
    else if (oddsHidden) this.alone.search += "&show=play";
    const frame = Object.assign(make("iframe"), {
      src: this.alone.href,
      title: this.panel.dataset.title,
      width: "100%",
      height: "800",
      allow: "fullscreen",
    });
    this.frame.value = frame.outerHTML;
    const { site, page } = this.citing.dataset;
    const top = site || new URL("..", location.origin + location.pathname).href;
    const address = `${top}${page}?${this.form.query}&show=answer`;
    for (const line of this.citations) {
      line.textContent = line.dataset.text?.replace(ADDRESS, () => address) ?? "";
    }
    for (const said of this.panel.querySelectorAll(".db-copied")) said.textContent = "";
  }
}
