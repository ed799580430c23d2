// Fills a blank form with a game's parameters and presets. Python's words are set only as text.

import { part } from "../panel/dom.js";

/** @typedef {import("../panel/python.js").Message} Message */

/**
 * @param {HTMLElement} section It has one preset, one box and one menu, to be copied.
 * @param {Message} form As `teach/form.py` lays it out.
 * @param {string} prefix For the fields' ids.
 */
export function fillSection(section, { presets, fields }, prefix) {
  const [buttons, list] = [part(section, ".db-presets"), part(section, ".db-fields")];
  const [blank, [box, menu]] = [part(buttons, "button"), list.children];
  buttons.replaceChildren(...[...presets].map((each) => preset(blank, each)));
  list.replaceChildren(
    ...[...fields].map((each, at) => field(each.options.length ? menu : box, each, prefix + at)),
  );
}

/**
 * @param {Element} blank
 * @param {Message} about
 */
function preset(blank, { name, title, fields, demonstration }) {
  const button = /** @type {HTMLButtonElement} */ (blank.cloneNode());
  button.value = name;
  button.textContent = title;
  button.dataset.fields = JSON.stringify(fields);
  button.dataset.demonstration = JSON.stringify(demonstration);
  return button;
}

/**
 * @param {Element} blank
 * @param {Message} about
 * @param {string} id
 */
function field(blank, { name, label, value, options, help, numeric, wide, spoiler }, id) {
  const element = /** @type {HTMLElement} */ (blank.cloneNode(true));
  const input = /** @type {import("../panel/form.js").Field} */ (part(element, "[data-kind]"));
  element.classList.toggle("db-wide", wide);
  element.classList.toggle("db-spoiler", spoiler);
  Object.assign(part(element, "label"), { htmlFor: id, textContent: label });
  Object.assign(part(element, ".db-help"), { id: `${id}-help`, textContent: help });
  part(element, ".db-error").id = `${id}-error`;
  input.replaceChildren(...[...options].map(([option, words]) => new Option(words, option)));
  Object.assign(input, { id, name, value, inputMode: numeric ? "numeric" : "" });
  input.setAttribute("aria-describedby", `${id}-error ${id}-help`);
  return element;
}
