// Adjudication: a digit takes a coder's answer, and the picker gives any other.

import { byId } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Picker } from "./picker.js";

const sides = document.querySelectorAll(".side");

/** @param {string[]} codes */
function decide(codes) {
  byId("picked").value = codes.join(";");
  byId("decision").requestSubmit(byId("picked"));
}

class Adjudicator extends Picker {
  /** Here a digit stands for a whole answer, which may be several issues or none. @param {KeyboardEvent} event */
  takeDigit(event) {
    const side = sides[Number(event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1]) - 1];
    if (side && !event.repeat) {
      const codes = [...new Set([...this.chosen, ...side.value.split(";")])].filter(Boolean);
      if (event.shiftKey) this.reset([], codes);
      else decide(side.value ? codes : []);
    }
    return Boolean(side);
  }
}

const picker = new Adjudicator(decide, { oneStep: true });
picker.reset([]);
bindKeys(picker);

// The first decision is the one that the server keeps, so the page must not seem to take another.
let sent = false;
byId("decision").addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
