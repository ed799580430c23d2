// The one way in for markup from Python. A reader's code shares a worker with ours, and can make
// it send anything. So none of it may run script, link, join a form or stand over the page.
// A game needs tables, SVG and buttons, and a hand-made filter for those would be unsafe.

// A plain import. Safari breaks when two modules import one that has an `await` at its top level.
// @ts-expect-error The build puts the file there.
import copied from "../dompurify/purify.js";

/** @type {typeof import("dompurify").default} */
const purify = copied;

const WORDS = "p div span b i em strong small sub sup br code h3 ul ol li details summary";
const TABLES = "table caption thead tbody tr th td";
const CONTROLS = "button input label"; // tiles, and a board's buttons and boxes

const ALLOWED = {
  USE_PROFILES: { svg: true },
  ADD_TAGS: `${WORDS} ${TABLES} ${CONTROLS} img`.split(" "),
  ADD_ATTR: "role scope colspan alt src value disabled open data-tap".split(" "),
  FORBID_TAGS: ["a", "style"],
  // The page's own scripts and labels find their elements by the first three.
  FORBID_ATTR: ["id", "name", "for", "href", "xlink:href"],
  ALLOW_DATA_ATTR: false, // the theme's scripts act on these
};

/**
 * @param {HTMLElement} element It must be outside any form, or a button could submit that.
 * @param {string} html
 */
export function setMarkup(element, html) {
  element.classList.add("db-drawn"); // in the scratch pad, nothing can be painted outside it
  element.replaceChildren(purify.sanitize(html, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? "");
}
