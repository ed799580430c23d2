/**
 * The one element that the page's template promises.
 * @template {typeof HTMLElement} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {T} [type]
 * @returns {InstanceType<T>}
 */
export function part(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {InstanceType<T>} */ (element);
}

/**
 * A new element. A string among its children is text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement, click: MouseEvent) => void} press
 */
export function button(label, press) {
  const element = document.createElement("button");
  element.type = "button";
  element.textContent = label;
  element.addEventListener("click", (click) => press(element, click));
  return element;
}

/** @param {HTMLElement} panel It is built switched off, and may have a notice that says why. */
export function switchOn(panel) {
  panel.querySelector(".db-notice")?.setAttribute("hidden", "");
  for (const controls of panel.querySelectorAll("fieldset")) controls.disabled = false;
}

/**
 * Make a change, and scroll so that an element stays where it was on the screen.
 * @param {() => Element | undefined} find The change may replace the element.
 * @param {() => void} change
 */
export function steadily(find, change) {
  const top = () => find()?.getBoundingClientRect().top;
  const before = top();
  change();
  const after = top();
  if (before === undefined || after === undefined || after === before) return;
  scrollBy({ top: after - before, behavior: "instant" });
}
