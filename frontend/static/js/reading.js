// The reading view: select sentences, code them or accept what the model says, and mark the comment read.

import { call, docketApi, keyFor } from "./api.js";
import { byId, counted, make } from "./dom.js";
import { Picker } from "./picker.js";
import { Selection } from "./selection.js";

/** @typedef {{wording: number, issues: string[], source: string | null, confidence: number | null, judgement: number | null, hidden: boolean}} State */

const list = byId("lines");
const api = `${docketApi}comments/${list.dataset.number}/`;
const moreUrl = byId("more").pathname;
/** @type {State[]} */
let states = JSON.parse(byId("states").textContent);
const drawn = [];
const batches = [];
let undos = 0;
let unsaved = 0;
// Requests go one at a time, so that each rests on what the last one saved.
let working = Promise.resolve();

const selection = new Selection(list, describe);
const picker = new Picker(codeSelection, { oneStep: true });
const isOwn = (index) => !selection.lines[index].classList.contains("dimmed");
const isPredicted = (index) => states[index].source === "predicted";
const rest = () => [...states.keys()].filter((index) => isPredicted(index) && isOwn(index));

/** @param {State} state */
function margin({ issues, source, confidence, hidden }) {
  if (hidden) return [make("span", { className: "hint" }, "Hidden until coded blind")];
  if (!source) return [];
  const sure = confidence !== null && make("small", {}, ` ${Math.round(confidence * 100)}%`);
  const names = issues.length ? issues.map((code) => picker.names([code])) : ["No issue"];
  return [
    make("span", { className: `source ${source}` }, source[0].toUpperCase() + source.slice(1)),
    ...names.map((name, at) => make("span", { className: `tag ${source}` }, name, !at && sure)),
  ];
}

function draw() {
  for (const [index, state] of states.entries()) {
    const look = JSON.stringify([state.issues, state.source, state.confidence, state.hidden]);
    if (drawn[index] === look) continue;
    drawn[index] = look;
    selection.lines[index].querySelector(".row")?.remove();
    selection.lines[index].append(make("div", { className: "row" }, ...margin(state)));
  }
  const left = rest().length;
  byId("rest").textContent = left ? `Accepting makes ${counted(left, "prediction")} your own coding.` : "No prediction is left to accept.";
  byId("undo").disabled = !batches.length;
  describe();
}

function describe() {
  const { wording, source } = states[selection.cursor];
  byId("selected").textContent = `${counted(selection.indexes.length, "sentence")} selected`;
  byId("accept").disabled = !selection.indexes.some(isPredicted);
  byId("more").hidden = !source;
  byId("more").href = moreUrl.replace(/\/0\/similar\/$/, `/${wording}/similar/`);
}

/** @param {() => Promise<void>} action */
function attempt(action) {
  working = working.then(action).then(
    () => void (byId("problem").hidden = true),
    (error) => {
      byId("problem").textContent = `Not saved. ${error.message}`;
      byId("problem").hidden = false;
    },
  );
}

/** Only these sentences are read anew: what the person has seen of the others is what they would accept. @param {Set<number>} wordings */
async function reload(wordings) {
  const { sentences } = await call(api);
  if (sentences.length === states.length) states = states.map((state, at) => (wordings.has(state.wording) ? sentences[at] : state));
  draw();
}

/** @param {number[]} indexes @param {string[] | null} issues Null accepts the predictions. @param {boolean} [everyCopy] */
async function save(indexes, issues, everyCopy = false) {
  const codings = indexes
    .map((index) => states[index])
    .filter((state) => !state.hidden && (issues || state.source === "predicted"))
    .map((state) => ({
      wording: state.wording,
      issues: issues ?? state.issues,
      seen: state.judgement,
      only_here: state.source === "inherited" && !everyCopy,
    }));
  if (!codings.length) return;
  const { batch } = await call(`${api}passages/`, { codings, key: keyFor([codings, undos]) });
  const wordings = new Set(codings.map(({ wording }) => wording));
  batches.push({ batch, wordings });
  await reload(wordings);
}

/** @param {string[] | null} issues */
function codeSelection(issues) {
  const { indexes } = selection;
  const everyCopy = byId("picking").open && byId("copies-too").checked;
  byId("picking").close();
  list.focus({ preventScroll: true });
  selection.moveTo(indexes.at(-1) + 1);
  unsaved += 1;
  attempt(() => save(indexes, issues, everyCopy).finally(() => (unsaved -= 1)));
}

/** @param {boolean} accepting */
function finish(accepting) {
  attempt(async () => {
    if (!byId("problem").hidden && !confirm("Your last change was not saved. Mark the comment read all the same?")) {
      throw new Error("Make your last change again.");
    }
    if (accepting) await save(rest(), null);
    await call(`${api}read/`, { version: Number(list.dataset.version) });
    byId("next").submit();
  });
}

const actions = {
  paragraph: () => selection.selectParagraph(),
  accept: () => codeSelection(null),
  none: () => codeSelection([]),
  finish: () => finish(true),
  mark: () => finish(false),
  undo: () =>
    attempt(async () => {
      if (!batches.length) return;
      await call(`${docketApi}batches/${batches.at(-1).batch}/undo/`, {});
      undos += 1;
      await reload(batches.pop().wordings);
    }),
  code: () => {
    const chosen = selection.indexes.map((index) => states[index]);
    byId("picking-title").textContent = `Code ${counted(chosen.length, "sentence")}`;
    byId("copies-choice").hidden = !chosen.some(({ source }) => source === "inherited");
    byId("copies-too").checked = false;
    picker.reset([...new Set(chosen.filter(({ source }) => source === "predicted").flatMap(({ issues }) => issues))].slice(0, 5));
    byId("picking").showModal();
    picker.input.focus();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

// The keys work only while the sentences have the focus.
list.addEventListener("keydown", (event) => {
  const button = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
picker.input.addEventListener("keydown", (event) => {
  if (!picker.input.value && picker.takeDigit(event)) event.preventDefault();
});
for (const form of document.querySelectorAll("#note form, #flag form")) {
  form.addEventListener("submit", () => {
    form.elements.position.value = selection.cursor + 1;
    if (form.elements.wording) form.elements.wording.value = states[selection.indexes[0]].wording;
  });
}

function follow() {
  const linked = selection.lines.findIndex((line) => `#${line.id}` === location.hash);
  const first = Math.max([...states.keys()].findIndex(isOwn), 0);
  if (linked >= 0) selection.moveTo(linked);
  else selection.select(first, first);
  list.focus({ preventScroll: true });
}
addEventListener("hashchange", follow);
// Going to an anchor takes the focus away, after this module has run.
addEventListener("load", () => setTimeout(() => document.activeElement === document.body && list.focus({ preventScroll: true })));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
draw();
follow();
