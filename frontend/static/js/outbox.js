// Answers wait here, in the browser's own storage, until the server has acknowledged them.
// They outlast a closed tab, a dropped connection and an expired sign-in, and are sent in order.

import { call } from "./api.js";
import { byId, counted, make } from "./dom.js";

/** @typedef {{url: string, body: object, query: number, text: string, refused?: string}} Item */

const PREFIX = `docketsift-outbox:${document.body.dataset.user}:`;
const RETRY_MS = 2000;

let sending = false;
let timer = 0;
/** @type {import("./api.js").ApiError | null} */
let obstacle = null;

/** Fires "change" whenever an item is added, acknowledged or held up. */
export const outbox = new EventTarget();

/** One storage key for each item, so that two tabs never overwrite each other. @returns {[string, Item][]} */
const stored = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .sort()
    .map((name) => [name, JSON.parse(localStorage.getItem(name))])
    .filter(([, item]) => item);

export const unsent = () => stored().filter(([, item]) => !item.refused);

/** How many sentences have an answer that the server does not hold. */
export const unsaved = () => new Set(stored().map(([, item]) => item.query)).size;

/** @param {Item} item */
export function send(item) {
  const last = parseInt(stored().at(-1)?.[0].slice(PREFIX.length) ?? "0", 10);
  localStorage.setItem(`${PREFIX}${Math.max(Date.now(), last + 1)}:${item.query}`, JSON.stringify(item));
  changed();
  flush();
}

export async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  for (let next; (next = unsent()[0]); changed()) {
    const [name, item] = next;
    obstacle = null;
    try {
      await call(item.url, item.body);
      localStorage.removeItem(name);
    } catch (error) {
      if (error.passing) {
        obstacle = error;
        timer = setTimeout(flush, RETRY_MS);
        break;
      }
      localStorage.setItem(name, JSON.stringify({ ...item, refused: error.message }));
    }
  }
  sending = false;
  changed();
}

/** @param {string} label @param {() => void} action */
function control(label, action) {
  const onclick = () => {
    action();
    flush();
  };
  return make("button", { className: "link", onclick }, label);
}

function changed() {
  const notices = stored()
    .filter(([, item]) => item.refused)
    .map(([name, { refused, ...item }]) =>
      make(
        "p",
        { className: "alert error" },
        make("b", {}, "Not saved: "),
        `“${item.text}” ${refused}`,
        control("Try again", () => localStorage.setItem(name, JSON.stringify(item))),
        control("Discard", () => localStorage.removeItem(name)),
      ),
    );
  if (obstacle && unsent().length) {
    const signIn = make("a", { href: `/sign-in/?next=${encodeURIComponent(location.pathname)}` }, "Sign in again");
    const news = `${obstacle.message} This browser is keeping ${counted(unsaved(), "answer")} to send later. `;
    notices.push(make("p", { className: "alert warning" }, news, obstacle.status === 401 && signIn));
  }
  // A screen reader would read the same notice out again at each retry.
  if (notices.map((notice) => notice.textContent).join("") !== byId("unsaved").textContent) {
    byId("unsaved").replaceChildren(...notices);
  }
  outbox.dispatchEvent(new Event("change"));
}

addEventListener("online", flush);
