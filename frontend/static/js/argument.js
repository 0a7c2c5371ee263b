// A comment's tree and its text, each leading to the other. Keys follow the ARIA tree pattern.

import { byId, make } from "./dom.js";

const [tree, text, dialog] = [byId("tree"), byId("text"), byId("changing")];
const items = [...tree.querySelectorAll('[role="treeitem"]')];
const ABOVE = { subroot: "root", leaf: "subroot" };
let current = items[0];

const above = (item) => item.parentElement.closest('[role="treeitem"]');
const words = (item) => item.querySelector("[data-text]").textContent;
const quotation = (item) => byId(`t${item.id.slice(1)}`);
const fold = (item, open) => item.ariaExpanded && (item.ariaExpanded = String(open));

/** @param {HTMLElement | null | undefined} item */
function select(item, { focus = true } = {}) {
  if (!item) return;
  Object.assign(current, { ariaSelected: "false", tabIndex: -1 });
  quotation(current)?.removeAttribute("aria-current");
  current = Object.assign(item, { ariaSelected: "true", tabIndex: 0 });
  for (let parent = above(item); parent; parent = above(parent)) fold(parent, true);
  const words = quotation(item);
  words?.setAttribute("aria-current", "true");
  if (words) text.scrollTop = words.offsetTop - text.clientHeight / 3;
  if (dialog) byId("change").disabled = !words;
  if (!focus) return;
  item.focus({ preventScroll: true });
  item.firstElementChild.scrollIntoView({ block: "nearest" });
}

/** @param {number} depth */
function showDown(depth) {
  for (const item of items) if (item.dataset.role) fold(item, depth > (item.dataset.role === "root" ? 1 : 2));
  for (const button of document.querySelectorAll("[data-depth]")) button.ariaPressed = String(button.dataset.depth === String(depth));
  let shown = current;
  while (!shown.offsetParent) shown = above(shown);
  select(shown, { focus: tree.contains(document.activeElement) || shown !== current });
}

function showFields() {
  const role = byId("id_role").value;
  const parents = items.filter((item) => item.dataset.role === ABOVE[role] && item !== current);
  const option = (item) => make("option", { value: item.id.slice(1), selected: item.id === `u${current.dataset.parent}` }, words(item).slice(0, 110));
  byId("id_parent").replaceChildren(make("option", { value: "" }, "The nearest"), ...parents.map(option));
  for (const [name, shown] of Object.entries({ parent: role in ABOVE, link: role in ABOVE, stance: role === "root" })) {
    byId(`id_${name}`).disabled = byId(`id_${name}`).parentElement.hidden = !shown;
  }
}

function change() {
  if (!dialog || !current.dataset.role) return;
  byId("changing-text").textContent = words(current);
  byId("id_unit").value = current.id.slice(1);
  for (const name of ["role", "link", "stance"]) byId(`id_${name}`).value = current.dataset[name];
  showFields();
  dialog.showModal();
}

tree.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const shown = items.filter((item) => item.offsetParent);
  const [at, open] = [shown.indexOf(current), current.ariaExpanded === "true"];
  const act = {
    ArrowDown: () => select(shown[at + 1]),
    ArrowUp: () => select(shown[at - 1]),
    ArrowRight: () => (open ? select(shown[at + 1]) : fold(current, true)),
    ArrowLeft: () => (open ? fold(current, false) : select(above(current))),
    Home: () => select(shown[0]),
    End: () => select(shown.at(-1)),
    Enter: change,
    1: () => showDown(1),
    2: () => showDown(2),
    3: () => showDown(3),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  act();
});
tree.addEventListener("click", ({ target }) => {
  const item = target.closest('[role="treeitem"]');
  if (item && (target.matches(".fold") || item.id === "asides")) fold(item, item.ariaExpanded !== "true");
  select(item);
});
text.addEventListener("click", (event) => {
  if (!event.target.hash) return;
  event.preventDefault();
  const { scrollTop } = text;
  select(byId(event.target.hash.slice(1)));
  text.scrollTop = scrollTop;
});
for (const button of document.querySelectorAll("[data-depth]")) button.addEventListener("click", () => showDown(Number(button.dataset.depth)));
byId("change")?.addEventListener("click", change);
byId("id_role")?.addEventListener("change", showFields);

// "#u3" is a unit, and "#w70" the first unit of a wording.
const [, kind, number] = location.hash.match(/^#([uw])(\d+)$/) ?? [];
const asked = kind === "w" ? text.querySelector(`[data-wording="${number}"]`)?.hash.slice(1) : `u${number}`;
// A long letter opens at its claims.
if (items.length > 60) showDown(1);
select(byId(asked) ?? current, { focus: Boolean(byId(asked)) });
