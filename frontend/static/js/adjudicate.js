// Adjudication: a digit takes a coder's answer, and the picker gives any other.

import { byId } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Picker } from "./picker.js";

const picker = new Picker(decide, { oneStep: true });
picker.reset([]);

/** @param {string[]} codes */
function decide(codes) {
  byId("picked").value = codes.join(";");
  byId("decision").requestSubmit(byId("picked"));
}

/** @param {HTMLButtonElement | undefined} side @param {boolean} stay */
function take(side, stay) {
  if (!side) return;
  const codes = [...new Set([...picker.chosen, ...side.value.split(";")])].filter(Boolean);
  if (!stay) return decide(side.value ? codes : []);
  picker.reset([], codes);
  picker.input.focus();
}

// A second key while the page is loading would be taken for a retry, and silently lost.
let sent = false;
byId("decision").addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The coders' answers stand where the labelling screen has the model's suggestions.
bindKeys({
  input: picker.input,
  onKey: (event) => picker.onKey(event),
  suggestions: [...document.querySelectorAll(".side")],
  take,
});
