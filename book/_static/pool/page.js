// The class-results panel. A report is on show only while it matches the rules and the results.

import { button, part, switchOn } from "../panel/dom.js";
import { Form } from "../panel/form.js";
import { Python } from "../panel/python.js";
import { Status } from "../panel/status.js";
import { downloadSheet } from "./csv.js";
import { Spreadsheet } from "./spreadsheet.js";
import { Tally } from "./tally.js";
import { COUNT, Typed } from "./typed.js";

/** @typedef {import("../panel/python.js").Message} Message */
/** @typedef {{name: string, label: string, chance: number}} Outcome */

const BLANK_ROWS = 16;

const panel = part(document, ".db-pool");
const report = part(panel, ".db-answer");
const question = part(panel, ".db-question");
const print = part(panel, ".db-print");
const form = new Form(part(panel, "form", HTMLFormElement));
const python = new Python("dicebook.browser.class_results");
const status = new Status(panel, {
  stopped: "Cancelled.",
  otherwise: "use dicebook check, as described below",
});

/** The three ways to give results. Each keeps its own while another is in use. */
const ways = {
  typed: new Typed(part(panel, ".db-typed"), changed),
  file: new Spreadsheet(panel, (pause) => choose("file", pause)),
  tally: new Tally(part(panel, ".db-tally"), changed, form),
};
/** @type {keyof typeof ways} */
let way = "typed";
let game = "";
let latest = 0;
let timer = 0;
/** The rules of the request that Python is working on, if there is one. */
let working = "";

/** Take down what was said of the old results at once, and check the new ones after a pause. */
function changed(pause = 0) {
  latest++;
  report.replaceChildren();
  ways.file.holdingStill(() => {
    question.hidden = print.hidden = true;
  });
  if (game !== form.game) {
    game = form.game;
    const outcomes = JSON.parse(form.section.dataset.outcomes ?? "[]");
    for (const each of Object.values(ways)) each.showGame(game, outcomes);
  }
  askAboutTheTally();
  writeAddress({});
  clearTimeout(timer);
  timer = setTimeout(check, pause);
}

async function check() {
  const [ticket, rules] = [latest, JSON.stringify([form.game, form.values])];
  if (working === rules) return; // it will ask again; a queue of taps would only fall behind
  working = rules;
  const request = { game: form.game, values: form.values, ...ways[way].request() };
  const reply = await python.ask(request, status);
  if (working !== rules) return;
  working = "";
  if (reply && ticket !== latest) check();
  else if (reply) ways.file.holdingStill(() => show(reply));
}

/** @param {Message} reply */
function show(reply) {
  if (reply.outcomes) {
    panel.classList.remove("db-unread");
    form.follow(reply);
    part(form.section, ".db-rules").textContent = reply.rules;
    part(form.section, ".db-in-force").textContent = reply.in_force;
    for (const [name, each] of Object.entries(ways)) each.follow(reply, name === way);
    writeAddress(reply.changed);
  }
  const placed = form.blame(way === "typed" || !reply.outcomes ? reply.field : null, reply.error);
  if (reply.error && !placed) status.say(reply.error, true);
  if (askAboutTheTally()) return;
  if (reply.question) ask(reply.question);
  else if (reply.report) {
    report.innerHTML = reply.report;
    print.hidden = false;
    const said = [".db-counted", ".db-headline"].map((line) => part(report, line).textContent);
    status.announce(said.join(" "));
  }
}

/** Another lesson's wins are put out of reach until the question is answered. Says if it asked. */
function askAboutTheTally() {
  const asked = way === "tally" && ways.tally.question();
  panel.classList.toggle("db-other-tally", Boolean(asked));
  if (asked) ask(asked);
  else question.hidden = true;
  return Boolean(asked);
}

/** @param {{text: string, answers: Message[]}} asked */
function ask({ text, answers }) {
  part(question, "p").textContent = text;
  const buttons = answers.map((answer) =>
    button(answer.words, () => {
      part(panel, `.db-ways [value="${way}"]`).focus({ preventScroll: true });
      if (answer.rules) {
        form.useRules(answer.rules);
        forgetRules();
      } else ways[way].settle(answer);
      changed();
    }),
  );
  part(question, ".db-buttons").replaceChildren(...buttons);
  question.hidden = false;
  status.announce(text);
}

/** @param {Record<string, string>} rules */
function writeAddress(rules) {
  const counts = way === "typed" ? ways.typed.address() : {};
  const isPlain = way === "typed" && (Object.keys(counts).length || !ways.tally.isUnderWay);
  form.writeAddress(rules, isPlain ? counts : { way });
}

/** @param {string} name */
function choose(name, pause = 0) {
  way = name === "file" || name === "tally" ? name : "typed";
  for (const each of Object.keys(ways)) {
    part(panel, `.db-${each}`).hidden = each !== way;
    part(panel, `.db-ways [value="${each}"]`).setAttribute("aria-pressed", String(each === way));
  }
  panel.dataset.way = way;
  changed(pause);
}

/** Until Python has read the rules in the form, the page must not name others. */
function forgetRules() {
  ways.tally.forgetRules();
  part(form.section, ".db-rules").textContent = "the rules that you have chosen";
  part(form.section, ".db-in-force").textContent = "";
}

async function downloadBlank() {
  const { game, values } = form;
  const reply = await python.queue({ game, values, counts: {} }, status);
  if (reply?.error) status.say(reply.error, true);
  if (!reply?.outcomes) return;
  const labels = reply.outcomes.map((/** @type {Outcome} */ { label }) => label);
  const row = { name: "", wins: labels.map(() => "") };
  const groups = new Map(Array.from({ length: BLANK_ROWS }, (_, at) => [at + 1, row]));
  downloadSheet(`results-${game}.csv`, labels, groups, { rules: reply.rules });
}

form.watch((pause) => {
  if (game === form.game) forgetRules();
  changed(pause);
}, readAddress);
for (const choice of panel.querySelectorAll(".db-ways button")) {
  choice.addEventListener("click", () => choose(choice.getAttribute("value") ?? ""));
}
status.cancel.addEventListener("click", () => {
  python.stop();
  part(panel, `.db-ways [value="${way}"]`).focus();
});
part(panel, ".db-blank").addEventListener("click", downloadBlank);
part(print, "button").addEventListener("click", () => window.print());

/** Says whether the address held anything. */
function readAddress() {
  const given = form.readAddress(
    (name) => ["game", "way", "odds"].includes(name) || name.startsWith(COUNT),
  );
  if (!given && !game) return false;
  ways.typed.readAddress(form.game, given ?? {});
  forgetRules();
  choose(given?.way ?? "typed");
  // A link that brings no results of its own asks for the verdict on those that are being tallied.
  const isBare = given && !given.way && !Object.keys(given).some((name) => name.startsWith(COUNT));
  if (isBare && ways.tally.isUnderWay) {
    choose("tally");
    ways.tally.veil(false);
  }
  if (given?.odds?.toLowerCase() === "hidden") ways.tally.veil(true);
  // Other rules may have other horses, and a box must not take a count for the wrong one.
  panel.classList.toggle("db-unread", form.isChanged && form.section.dataset.numbered === "true");
  return Boolean(given);
}

switchOn(panel);
python.loadWhenNear(panel);
if (readAddress() && !location.hash) panel.scrollIntoView({ block: "start" });
