// The labelling screen. It holds its queries locally and moves on at once; the outbox does the saving.

import { call, codebook, docketApi, newKey } from "./api.js";
import { byId, counted, make } from "./dom.js";
import { bindKeys } from "./keys.js";
import { showLetter } from "./letter.js";
import { outbox, send, unsaved, unsent } from "./outbox.js";
import { Picker } from "./picker.js";

const ROUND_SIZE = 10;
// Topping up late gives the newest ranking; topping up before the end means no waiting.
const TOP_UP_AT = 3;
const RETRY_MS = 3000;

const queue = [];
/** What was done on this page, for undo. Null codes are a skip. @type {{query: any, key: string, codes: string[] | null}[]} */
const history = [];
const picker = new Picker(finish, { oneStep: true });
let outlineRevision = Number(byId("labelling").dataset.outline);
let fetching = false;
let timer = 0;

/** @param {any} query @param {string} action @param {object} body */
function post(query, action, body) {
  send({ url: `/api/queries/${query.id}/${action}/`, body, query: query.id, text: query.text.slice(0, 120) });
}

/** @param {string[] | null} codes */
function finish(codes) {
  const [query, key] = [queue[0], newKey()];
  if (!query) return;
  post(query, codes ? "answer" : "skip", codes ? { issues: codes, key } : {});
  history.push({ query: queue.shift(), key, codes });
  show();
}

function undo() {
  const { query, key, codes } = history.pop();
  post(query, "undo", { undoes: key });
  queue.unshift(query);
  show();
  picker.reset(query.suggestions, codes?.length > 1 ? codes : []);
}

function show() {
  const [query] = queue;
  const at = history.length % ROUND_SIZE;
  const tick = (_, index) => make("i", { className: index < at ? "done" : index === at ? "now" : "" });
  byId("ticks").replaceChildren(...Array.from({ length: ROUND_SIZE }, tick));
  byId("place").textContent = query ? `${at + 1} of ${ROUND_SIZE}` : "";
  byId("question").hidden = !query;
  byId("waiting").hidden = Boolean(query);
  byId("undo").disabled = !history.length;
  byId("skip").disabled = byId("no-issue").disabled = byId("open-comment").disabled = !query;
  byId("copies").className = query?.copies > 1 ? "copies many" : "copies";
  byId("copies").textContent = query ? `Stands for ${counted(query.copies, "comment")}` : "";
  if (query) {
    const parts = { before: query.before, sentence: query.text, after: query.after, why: query.why };
    for (const [id, text] of Object.entries(parts)) byId(id).textContent = text;
    byId("comment-id").textContent = query.comment_id;
  }
  picker.reset(query?.suggestions ?? []);
  picker.input.focus({ preventScroll: true });

  const entry = ({ query: { text }, codes }) => {
    const answer = codes ? picker.names(codes) || `No ${picker.noun}` : "Skipped";
    return make("li", {}, make("span", { className: "serif" }, text), make("span", { className: codes ? "tag coded" : "tag" }, answer));
  };
  byId("recent-section").hidden = !history.length;
  byId("recent").replaceChildren(...history.slice(-4).reverse().map(entry));
}

async function topUp() {
  if (fetching || queue.length > TOP_UP_AT) return;
  fetching = true;
  clearTimeout(timer);
  // The server still counts these as unanswered, and will send them again.
  const waiting = unsent().map(([, item]) => item.query);
  let news = "Fetching sentences…";
  try {
    const lease = await call(`${docketApi}queries/${codebook}`, {});
    if (lease.outline_revision !== outlineRevision) picker.setIssues(await call(`${docketApi}issues/${codebook}`));
    outlineRevision = lease.outline_revision;
    byId("round").textContent = lease.round ? `Round ${lease.round}` : "";
    const known = new Set([...waiting, ...[...queue, ...history.map(({ query }) => query)].map(({ id }) => id)]);
    const wasEmpty = !queue.length;
    queue.push(...lease.queries.filter(({ id }) => !known.has(id)));
    if (wasEmpty && queue.length) show();
    if (!lease.queries.length) news = "Nothing is left for you. Every sentence is coded, skipped, or with a colleague.";
  } catch (error) {
    news = `${error.message} Trying again…`;
  }
  byId("waiting").textContent = news;
  fetching = false;
  if (!queue.length) timer = setTimeout(topUp, waiting.length && !unsent().length ? 0 : RETRY_MS);
}

outbox.addEventListener("change", () => {
  const count = unsaved();
  byId("saved").className = count ? "saved pending" : "saved";
  byId("saved").textContent = count ? `${count} not yet saved` : history.length ? "✓ All saved" : "";
  if (unsent().length <= TOP_UP_AT) topUp();
});
byId("skip").addEventListener("click", () => finish(null));
byId("undo").addEventListener("click", undo);
byId("open-comment").addEventListener("click", () => showLetter(queue[0]));
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => picker.input.focus());
bindKeys(picker);
show();
topUp();
