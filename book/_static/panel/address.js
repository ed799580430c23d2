// The page's address. Browsers ration changes to it: Safari throws after 100 in ten seconds, and
// Chrome ignores them after 200. So a change that is refused waits, and the latest one wins.

const RETRY = 500; // ms

/** @typedef {{search?: string, hash?: string}} Parts */

/** @type {Parts} Not yet written. */
let wanted = {};
let timer = 0;
/** The query as the page last knew it. */
let search = location.search;
/** @type {(() => void)[]} */
const followers = [];

/**
 * Change the query or the fragment, without adding to the history. It never throws.
 * @param {Parts} parts
 */
export function replaceAddress(parts) {
  wanted = { ...wanted, ...parts };
  clearTimeout(timer);
  const { href } = Object.assign(new URL(location.href), wanted);
  try {
    if (href !== location.href) history.replaceState(null, "", href);
  } catch {
    // It is tried again below.
  }
  search = location.search;
  if (href === location.href) wanted = {};
  else timer = setTimeout(() => replaceAddress({}), RETRY);
}

/** @param {() => void} react Told when Back or Forward leads to an address with another query. */
export function onOtherQuery(react) {
  followers.push(react);
}

// The reader has moved, and a change that is still waiting must not move them back.
addEventListener("popstate", () => {
  delete wanted.hash;
  if (location.search === search) return;
  wanted = {};
  search = location.search;
  for (const react of followers) react();
});
