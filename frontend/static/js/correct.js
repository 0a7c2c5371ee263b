// Correcting a sentence where it is read.

import { call, codebook, docketApi, keyFor } from "./api.js";
import { byId, refreshLive } from "./dom.js";
import { Picker } from "./picker.js";

const [dialog, problem] = [byId("correct"), byId("correct-error")];
const picker = new Picker(save, { oneStep: false });
/** @type {DOMStringMap} */
let target;

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-correct]");
  if (!button) return;
  target = button.dataset;
  byId("correct-text").textContent = button.closest("[data-sentence]").querySelector("[data-text]").textContent;
  byId("only-here").checked = "onlyHere" in target;
  problem.hidden = true;
  picker.reset([], target.codes.split(";"));
  dialog.showModal();
  picker.input.focus();
});

/** @param {string[]} issues */
async function save(issues) {
  const body = {
    issues,
    wording: Number(target.wording),
    seen: Number(target.seen) || null,
    only_here: byId("only-here").checked,
  };
  try {
    await call(`${docketApi}comments/${target.correct}/corrections/${codebook}`, { ...body, key: keyFor([target.correct, body]) });
  } catch (error) {
    problem.textContent = `Not saved. ${error.message}`;
    problem.hidden = false;
    return;
  }
  dialog.close();
  await refreshLive();
}
