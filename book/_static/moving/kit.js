// What the figures that move share. The build joins this to each one's own script.
// They are classic scripts, so that they also work in a page that is opened from disk.

/**
 * Start the figure that this script is in. If that fails, the still one stays.
 * @param {(live: HTMLElement, data: any) => void} start
 */
function bringToLife(start) {
  const live = /** @type {HTMLElement} */ (document.currentScript?.parentElement);
  const figure = live.closest("figure")?.classList;
  figure?.add("db-is-live"); // first, so that it has a size to scroll within
  try {
    start(live, JSON.parse(one(live, "[type='application/json']").textContent));
  } catch (error) {
    figure?.remove("db-is-live");
    throw error;
  }
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T[]}
 */
function all(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {T}
 */
function one(root, selector) {
  return /** @type {T} */ (root.querySelector(selector));
}

/**
 * A new element. A string among its children is text, never markup.
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * What the reader has made in a figure, kept in the browser under the keys of `panel/saved.js`.
 * @param {string} name
 * @param {string} rules A rerun may put other rules at the same address, and they start afresh.
 */
function memory(name, rules) {
  const key = `dicebook:1:${location.pathname.replace(/\.html$/, "")}:${name}`;
  return {
    recall() {
      try {
        const kept = JSON.parse(localStorage.getItem(key) ?? "null");
        return kept?.rules === rules ? kept : null;
      } catch {
        return null;
      }
    },
    /** @param {object} state */
    keep(state) {
      try {
        localStorage.setItem(key, JSON.stringify({ rules, ...state }));
      } catch {
        // The figure works as well without.
      }
    },
  };
}

/**
 * Wire up a slider and its two buttons, and show the first step. Gives a way to go to any other.
 * @param {HTMLElement} live
 * @param {(step: number) => void} show
 */
function stepper(live, show) {
  /** @type {HTMLInputElement} */
  const slider = one(live, ".db-stepper input");
  const [back, onward] = all(live, ".db-stepper button");
  /** @param {number} step The slider keeps it within its range. */
  const go = (step) => {
    slider.valueAsNumber = step;
    // Not `disabled`, which would take the keyboard's focus away at the last step.
    back.setAttribute("aria-disabled", String(slider.value === slider.min));
    onward.setAttribute("aria-disabled", String(slider.value === slider.max));
    show(slider.valueAsNumber);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  back.addEventListener("click", () => go(slider.valueAsNumber - 1));
  onward.addEventListener("click", () => go(slider.valueAsNumber + 1));
  go(slider.valueAsNumber);
  return go;
}

/**
 * A mouse, a finger and the keyboard all point.
 * @param {Element} target
 * @param {() => void} point
 */
function whenPointedAt(target, point) {
  for (const event of ["mouseenter", "focus", "click"]) target.addEventListener(event, point);
}

/** @param {number} value To two places, or two significant figures, as the book's `decimal`. */
function decimal(value) {
  if (!value) return "0.00";
  if (value < 1e-6) return "under 0.000001";
  const places = Math.max(2, 1 - Math.floor(Math.log10(value)));
  return value.toLocaleString("en", {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}

/** @param {number} chance Only certainty shows as 100%, and only impossibility as 0%. */
function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 1e-6) return "<0.0001%";
  return chance >= 0.99995 ? ">99.99%" : `${decimal(100 * chance)}%`;
}
