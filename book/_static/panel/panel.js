// Switches the page's panel on. Only the package's own HTML is ever set as markup.

import { Adviser } from "./adviser.js";
import { part, switchOn } from "./dom.js";
import { Form } from "./form.js";
import { Handouts } from "./handouts.js";
import { Play } from "./play.js";
import { Share } from "./share.js";
import { Solver } from "./solver.js";
import { Status } from "./status.js";

/** Names in the address that say how to show the panel, and are no rules. */
const VIEW = ["show", "odds"];

const page = document.documentElement;
const panel = part(document, ".db-panel");
const isAlone = panel.matches(".db-alone");
const answer = part(panel, ".db-answer");
const hideOdds = part(panel, ".db-hide-odds", HTMLInputElement);
const form = new Form(part(panel, "form", HTMLFormElement));
const status = new Status(part(panel, ".db-solving"), {
  stopped: "Cancelled.",
  otherwise: "install the package and use dicebook solve",
});
const solver = new Solver(form, status, { changed, solved });
const play = new Play(part(panel, ".db-play"), solver, () => !hideOdds.checked);
const handouts = new Handouts(part(panel, ".db-handouts"), solver);
const share = new Share(panel, form);
const advice = panel.querySelector(".db-adviser");
const adviser = advice instanceof HTMLDetailsElement ? new Adviser(advice, solver) : null;
/** @type {Record<string, string>} The rules that Python found to differ from the standard ones. */
let unusual = {};

function changed() {
  unusual = {};
  panel.classList.add("db-unsolved");
  answer.classList.add("db-stale");
  for (const each of [play, handouts, adviser]) each?.clear();
  showView();
}

/** @param {import("./python.js").Message} reply */
function solved(reply) {
  const placed = form.blame(reply.field, reply.error);
  if (reply.error) {
    part(panel, "form").closest("details")?.setAttribute("open", "");
    if (!placed) status.say(reply.error, true);
    return;
  }
  unusual = reply.changed;
  form.follow(reply);
  answer.innerHTML = reply.html;
  panel.classList.remove("db-unsolved", "db-awaited");
  answer.classList.remove("db-stale");
  panel.dataset.title = reply.title;
  if (isAlone) {
    part(document, "h1").textContent = reply.title;
    part(panel, ".db-steps").innerHTML = reply.steps;
  }
  for (const name of panel.querySelectorAll(".db-rules, .db-rules-now")) {
    name.textContent = reply.rules;
  }
  part(panel, ".db-command").textContent = reply.command;
  share.cite(reply.citations);
  showView();
  status.announce(hideOdds.checked ? "Solved." : part(answer, ".db-headline").textContent);
  fillView();
}

/** Make the address and every link say what the panel is showing. */
function showView() {
  page.dataset.odds = hideOdds.checked ? "hidden" : "";
  const view = VIEW.map((name) => [name, page.dataset[name] ?? ""]).filter(([, value]) => value);
  form.writeAddress(unusual, Object.fromEntries(view));
  share.update(hideOdds.checked);
}

/** A page for the projector opens on a game, and an open adviser on a full box. */
function fillView() {
  if (page.dataset.show === "play") play.startIfEmpty();
  if (page.dataset.show === "adviser") advice?.setAttribute("open", "");
  adviser?.show();
}

/** Says whether the address held anything. */
function readAddress() {
  const given = form.readAddress((name) => VIEW.includes(name));
  const wasHidden = hideOdds.checked;
  hideOdds.checked = given?.odds?.toLowerCase() === "hidden";
  solver.follow(0);
  // Someone who types knows what the last answer was for. Someone who follows a link does not.
  panel.classList.toggle("db-awaited", panel.matches(".db-unsolved"));
  showView();
  if (wasHidden !== hideOdds.checked) play.redraw();
  return Boolean(given);
}

status.cancel.addEventListener("click", () => {
  solver.stop();
  part(panel, '[type="submit"]').focus();
});
hideOdds.addEventListener("change", () => {
  showView();
  play.redraw();
});
form.watch((pause) => solver.follow(pause), readAddress);

switchOn(panel);
solver.python.loadWhenNear(panel);
if (readAddress() && !location.hash && !isAlone) panel.scrollIntoView({ block: "start" });
fillView();
