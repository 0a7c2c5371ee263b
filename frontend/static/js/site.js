// What every page does.

import { byId, refreshLive } from "./dom.js";
import { flush } from "./outbox.js";

if (document.body.dataset.user) flush();

document.querySelector("form[data-send-now]")?.submit();

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => byId(button.dataset.opens).showModal());
}

for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("button");
  const idle = button.textContent;
  form.addEventListener("submit", () => (button.textContent = form.dataset.busy));
  addEventListener("pageshow", () => (button.textContent = idle));
}

while (byId("live")?.hasAttribute("data-refresh")) {
  const seconds = Number(byId("live").dataset.refresh) || 1;
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  if (!document.hidden) await refreshLive().catch(() => {});
}
