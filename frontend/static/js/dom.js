/** @param {string} id */
export const byId = (id) => /** @type {any} */ (document.getElementById(id));

/**
 * An element. Strings among the children become text, never markup.
 * @param {string} tag
 * @param {object} [properties]
 * @param {...(Node | string | false)} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** Replace the page's #live part with what the server shows now, keeping the focus. */
export async function refreshLive() {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
  // What was awaited needs scripts of its own.
  if (response.ok && !fresh && byId("live").hasAttribute("data-reload")) location.reload();
  if (!fresh || fresh.isEqualNode(byId("live"))) return;
  const focused = document.activeElement;
  byId("live").replaceWith(fresh);
  if (focused.isConnected) return;
  const twin = byId(focused.id) ?? [...fresh.querySelectorAll("a")].find((link) => link.isEqualNode(focused));
  twin?.focus({ preventScroll: true });
}
