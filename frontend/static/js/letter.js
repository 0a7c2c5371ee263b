// The whole comment, in a dialog, with one sentence marked.

import { call, docketApi } from "./api.js";
import { byId, make } from "./dom.js";

const [dialog, letter] = [byId("comment"), byId("comment-text")];
let latest = 0;

dialog.addEventListener("keydown", (event) => {
  if (event.key !== " " || event.target !== letter) return;
  event.preventDefault();
  if (!event.repeat) dialog.close();
});

/** @param {{comment_id: string, comment_number: number, position: number}} query */
export async function showLetter(query) {
  const request = ++latest;
  byId("comment-title").textContent = query.comment_id;
  letter.replaceChildren("Fetching the comment…");
  dialog.showModal();
  letter.focus();
  const paragraphs = [];
  try {
    const { sentences } = await call(`${docketApi}comments/${query.comment_number}/`);
    for (const { paragraph, position, text } of sentences) {
      paragraphs[paragraph] ??= make("p");
      paragraphs[paragraph].append(position === query.position ? make("mark", {}, text) : text, " ");
    }
  } catch (error) {
    paragraphs.push(error.message);
  }
  if (request !== latest) return;
  letter.replaceChildren(...paragraphs.flat());
  letter.querySelector("mark")?.scrollIntoView({ block: "center" });
}
