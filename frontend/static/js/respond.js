// Writing a concern and its response. Each keystroke is kept in this browser until the server has
// it, and the server merges it with what colleagues have saved meanwhile.

import { call, docketApi, newKey } from "./api.js";
import { byId } from "./dom.js";

const { concern, submissions } = byId("writing").dataset;
const url = `${docketApi}concerns/${concern}/`;
const [PAUSE_MS, RETRY_MS, LOOK_MS] = [700, 3000, 5000];
const STATES = { draft: "Draft", review: "In review", approved: "Approved" };

function say(problem = "") {
  const unsaved = editors.some((editor) => editor.unsaved);
  byId("saved").className = unsaved ? "saved pending" : "saved";
  byId("saved").textContent = unsaved ? "Not yet saved" : "✓ Saved";
  if (problem !== null) Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
}

class Editor {
  /** A request that may or may not have arrived. It is sent again as it was. */
  sent = null;
  saving = null;
  timer = 0;

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.area = area;
    this.field = area.dataset.field;
    // The text that the typing started from.
    this.base = area.value = area.defaultValue;
    this.prefix = `docketsift-draft:${document.body.dataset.user}:${url}${this.field}:`;
    // One key for each tab, so that two never overwrite each other.
    this.name = this.prefix + newKey();
    area.addEventListener("input", () => {
      this.keep();
      say(null);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), PAUSE_MS);
    });
  }

  get unsaved() {
    return Boolean(this.sent) || this.area.value !== this.base;
  }

  keep() {
    const draft = { base: this.base, text: this.area.value, sent: this.sent };
    if (this.unsaved) localStorage.setItem(this.name, JSON.stringify(draft));
    else localStorage.removeItem(this.name);
  }

  /** Takes up what a closed tab left unsaved. */
  async recover() {
    for (const name of Object.keys(localStorage).filter((each) => each.startsWith(this.prefix))) {
      if (this.unsaved) return;
      ({ base: this.base, text: this.area.value, sent: this.sent } = JSON.parse(localStorage.getItem(name)));
      this.keep();
      localStorage.removeItem(name);
      await this.save();
    }
  }

  save() {
    return (this.saving ??= this.send().finally(() => (this.saving = null)));
  }

  async send() {
    while (this.unsaved) {
      this.sent ??= { field: this.field, base: this.base, text: this.area.value, key: newKey() };
      this.keep();
      let reply;
      try {
        reply = await call(`${url}text/`, this.sent);
      } catch (error) {
        if (error.passing) this.timer = setTimeout(() => this.save(), RETRY_MS);
        else this.sent = null;
        const cause = error.status === 404 ? "This concern has been merged into another. Copy your text from here." : error.message;
        return say(`${cause} This browser is keeping your text.`);
      }
      // Later typing was done on what was sent, so it is merged from there.
      [this.base, this.sent] = [this.sent.text, null];
      show(reply);
      say(reply.clashed ? "A colleague changed the same sentence. Both versions are in the text: keep what you want." : byId("problem").textContent.startsWith("A colleague") ? null : "");
    }
    this.keep();
  }

  /** Shows the server's text, unless there is typing that it has not seen. @param {string} text */
  follow(text) {
    const { area } = this;
    if (this.unsaved || text === area.value) return;
    const [old, at] = [area.value, area.selectionStart];
    const caret = text.startsWith(old.slice(0, at)) ? at : Math.max(text.length - (old.length - at), 0);
    this.base = area.value = text;
    area.setSelectionRange(caret, caret);
  }
}

const editors = [...document.querySelectorAll("textarea[data-field]")].map((area) => new Editor(area));
let revision = Number(byId("id_seen").value);

/** @param {any} now The concern, as the API gives it. */
function show(now) {
  if (now.revision < revision) return;
  for (const editor of editors) editor.follow(now[editor.field]);
  revision = now.revision;
  // Approval vouches for the excerpts too, and only a reload shows those.
  if (String(now.submissions) === submissions) byId("id_seen").value = revision;
  else say("This concern’s excerpts have changed. Reload to see them.");
  Object.assign(byId("state").firstElementChild, { className: `badge ${now.state}`, textContent: STATES[now.state] });
  byId("approve")?.toggleAttribute("hidden", now.state === "approved");
}

const saveAll = () => Promise.all(editors.map((editor) => editor.save()));

// A form acts on the text as the server has it.
document.addEventListener("submit", async (event) => {
  const { target, submitter } = event;
  if (!editors.some((editor) => editor.unsaved)) return;
  event.preventDefault();
  await saveAll();
  if (!editors.some((editor) => editor.unsaved)) target.requestSubmit(submitter);
});
byId("status").addEventListener("change", async ({ target }) => {
  const { value, name, selectedOptions } = target;
  const chosen = name === "owner" ? selectedOptions[0].textContent : value === "True";
  try {
    show(await call(url, { [name]: value ? chosen : null }, "PATCH"));
    say(null);
  } catch (error) {
    say(`Not saved. ${error.message}`);
  }
});
addEventListener("online", saveAll);
setInterval(() => document.hidden || call(url).then(show, () => {}), LOOK_MS);
for (const editor of editors) await editor.recover();
