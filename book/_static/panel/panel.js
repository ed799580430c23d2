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

/** @param {import("./python.js").Message} reply */
function solved(reply) {
  element.dataset.title = reply.title;
  if (isAlone) part(document, "h1").textContent = reply.title;
  part(element, ".db-command").textContent = reply.command;
  share.cite(reply.citations);
  showView();
  fillView();
}

/** Make the address and every link say what the panel is showing. */
function showView() {
  page.dataset.odds = hideOdds.checked ? "hidden" : "";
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

/** Says whether the address held anything. */
function readAddress() {
  const given = form.readAddress((name) => VIEW.includes(name));
  const wasHidden = hideOdds.checked;
  hideOdds.checked = given?.odds?.toLowerCase() === "hidden";
  panel.followGiven();
  showView();
  if (wasHidden !== hideOdds.checked) play.redraw();
  return Boolean(given);
}

onOtherQuery(readAddress);
python.loadWhenNear(element);
if (readAddress() && !location.hash && !isAlone) element.scrollIntoView({ block: "start" });
fillView();
