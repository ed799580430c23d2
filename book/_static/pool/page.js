// Switches on the class-results page, and keeps its address in step with its panel.

import { onOtherQuery } from "../panel/address.js";
import { part } from "../panel/dom.js";
import { Python } from "../panel/python.js";
import { ClassCheck } from "./check.js";
import { recordedIn } from "./typed.js";

const panel = part(document, ".db-pool");
const python = new Python("dicebook.browser.class_results");
const check = new ClassCheck(panel, python, writeAddress);
const { form, ways } = check;

/** @param {Record<string, string>} rules */
function writeAddress(rules) {
  const { way } = check;
  const counts = way === "typed" ? ways.typed.address() : {};
  const isPlain = way === "typed" && (Object.keys(counts).length || !check.isTallying);
  const record = check.wanted && check.recorded.name;
  form.writeAddress(rules, { ...(record && { record }), ...(isPlain ? counts : { way }) });
}

/** Says whether the address held anything. */
function readAddress() {
  const given = form.readAddress(
    (name) => ["game", "way", "odds", "record"].includes(name) || recordedIn(name) !== "",
  );
  if (!given && !check.game) return false;
  ways.typed.readAddress(form.game, given ?? {});
  const brought = Object.keys(given ?? {})
    .map(recordedIn)
    .find(Boolean);
  check.wanted = given?.record?.toLowerCase() ?? brought ?? "";
  check.forgetRules();
  check.choose(given?.way ?? "typed");
  // A link that brings no results of its own asks for the verdict on those that are being tallied.
  if (given && !given.way && !brought && check.isTallying) {
    check.choose("tally");
    ways.tally.veil(false);
  }
  if (given?.odds?.toLowerCase() === "hidden") ways.tally.veil(true);
  // Other rules may have other horses, and a box must not take a count for the wrong one.
  panel.classList.toggle("db-unread", form.isChanged && form.section.dataset.numbered === "true");
  return Boolean(given);
}

onOtherQuery(readAddress);
python.loadWhenNear(panel);
if (readAddress() && !location.hash) panel.scrollIntoView({ block: "start" });
