// Single-key shortcuts. Each is bound to a real button by its data-key, and all can be switched off.

import { byId } from "./dom.js";

const SETTING = "docketsift-shortcuts";

/** @param {import("./picker.js").Picker} picker */
export function bindKeys(picker) {
  const enabled = byId("shortcuts");
  enabled.checked = localStorage.getItem(SETTING) !== "off";
  enabled.addEventListener("change", () => localStorage.setItem(SETTING, enabled.checked ? "on" : "off"));
  byId("open-keys").addEventListener("click", () => byId("keys").showModal());

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, key } = event;
    if (!enabled.checked || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]") || (target === picker.input && picker.input.value)) return;
    if (target.matches("a, button, summary") && [" ", "Enter"].includes(key)) return;
    const button = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (picker.takeDigit(event)) {
      event.preventDefault();
    } else if (button) {
      event.preventDefault();
      if (!event.repeat) button.click();
    } else if (target !== picker.input && (key.length === 1 || ["Enter", "ArrowDown"].includes(key))) {
      picker.input.focus();
      picker.onKey(event);
    }
  }
  document.addEventListener("keydown", onKey);
}
