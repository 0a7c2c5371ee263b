// Copies what is selected in the comment into the form. The server finds the words.

import { byId } from "./dom.js";

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const within = [selection.anchorNode, selection.focusNode].every((node) => byId("source").contains(node));
  if (within && !selection.isCollapsed) byId("id_words").value = selection.toString().trim();
});
