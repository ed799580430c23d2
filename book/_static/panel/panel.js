// Switches on the panel of one of the book's games, and keeps the page's address in step with it.

import { onOtherQuery } from "./address.js";
import { part } from "./dom.js";
import { GamePanel } from "./game.js";
import { Python } from "./python.js";
import { Share } from "./share.js";

/** Names in the address that say how to show the panel, and are no rules. */
const VIEW = ["show", "odds"];

const page = document.documentElement;
const element = part(document, ".db-panel");
const isAlone = element.matches(".db-alone");
const python = new Python("dicebook.browser.panel");
const panel = new GamePanel(element, python, (reply) => (reply ? solved(reply) : showView()));
const { form, hideOdds, play, adviser } = panel;
const share = new Share(element, form);

/** A chapter keeps the odds back for its reader's guess, but only until they are asked for. */
let awaitsGuess = hideOdds.defaultChecked && hideOdds.checked;

/** @param {import("./python.js").Message} reply */
function solved(reply) {
  head(reply.title);
  part(element, ".db-command").textContent = reply.command;
  share.cite(reply.citations);
  showView();
  fillView();
}

/** @param {string} title What the game is called under the form's rules. */
function head(title) {
  if (isAlone) {
    document.title = document.title.replace(element.dataset.title ?? "", () => title);
    part(document, "h1").textContent = title;
  }
  element.dataset.title = title;
}

/** Make the address and every link say what the panel is showing. */
function showView() {
  const heading = form.held?.getAttribute("data-heading");
  if (heading) head(heading);
  awaitsGuess &&= hideOdds.checked;
  page.dataset.odds = hideOdds.checked && !awaitsGuess ? "hidden" : "";
  const view = VIEW.map((name) => [name, page.dataset[name] ?? ""]).filter(([, value]) => value);
  form.writeAddress(panel.unusual, Object.fromEntries(view));
  share.update(hideOdds.checked);
}

/** A page for the projector opens on a game, and an open adviser on a full box. */
function fillView() {
  if (page.dataset.show === "play") play.startIfEmpty();
  if (page.dataset.show === "adviser") adviser?.area.setAttribute("open", "");
  adviser?.show();
}

/** To unfold the answer, or the adviser, is to ask for the odds. */
function followFolds() {
  if (!awaitsGuess || !element.querySelector(".db-change[open], .db-adviser[open]")) return;
  hideOdds.checked = false;
  showView();
  play.redraw();
}

/** Returns the part of the page that the address is about, if any. */
function readAddress() {
  const given = form.readAddress((name) => VIEW.includes(name));
  const hasRules = Object.keys(given ?? {}).some((name) => !VIEW.includes(name));
  const wasHidden = hideOdds.checked;
  awaitsGuess &&= !given;
  hideOdds.checked = awaitsGuess || given?.odds?.toLowerCase() === "hidden";
  if (hasRules && !isAlone) panel.rules.setAttribute("open", "");
  panel.followGiven();
  showView();
  if (wasHidden !== hideOdds.checked) play.redraw();
  return given && (hasRules ? panel.rules : element);
}

onOtherQuery(readAddress);
python.loadWhenNear(element);
const subject = readAddress();
if (!location.hash && !isAlone && !play.area.matches(":focus-within")) {
  subject?.scrollIntoView({ block: "start", behavior: "instant" });
}
element.addEventListener("toggle", followFolds, { capture: true });
followFolds();
element.dispatchEvent(new Event("db-started")); // for a button that was pressed before now
fillView();
