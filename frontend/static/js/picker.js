// Choosing issues: suggestions on number keys, and type-ahead for the rest.

import { byId, make } from "./dom.js";

/** @typedef {{code: string, name: string, definition: string, parent: string, path: string}} Issue */

/** @param {string} text */
const words = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * How well an issue matches what was typed: lower is better, and Infinity is not at all.
 * @param {Issue} issue
 * @param {string} typed
 */
function distance(issue, typed) {
  const [code, name] = [issue.code.toLowerCase(), issue.name.toLowerCase()];
  if (code === typed || name === typed) return 0;
  if (name.startsWith(typed)) return 1;
  const wanted = words(typed);
  const has = (text) => {
    const found = words(text);
    return wanted.length > 0 && wanted.every((part) => found.some((word) => word.startsWith(part)));
  };
  const near = `${issue.name} ${issue.path}`;
  const rank = [has(name), code.startsWith(typed), has(near), name.includes(typed), has(`${near} ${issue.definition}`)];
  return rank.includes(true) ? 2 + rank.indexOf(true) : Infinity;
}

export class Picker {
  /** @type {string[]} */ chosen = [];
  /** @type {string[]} */ suggestions = [];
  /** @type {Issue[]} */ shown = [];
  active = -1;
  input = byId("find-issue");
  list = byId("issue-options");
  noun = this.list.parentElement.dataset.noun;
  // A claim has one stance. With only three, each keeps its key.
  single = this.noun === "stance";

  /**
   * @param {(codes: string[]) => void} onAnswer
   * @param {{oneStep: boolean}} options With oneStep, taking an issue also answers.
   */
  constructor(onAnswer, { oneStep }) {
    this.onAnswer = onAnswer;
    this.oneStep = oneStep || this.single;
    this.setIssues(JSON.parse(byId("issues").textContent));
    this.input.addEventListener("input", () => this.draw());
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    byId("save").addEventListener("click", () => this.answer());
    byId("no-issue").addEventListener("click", () => onAnswer([]));
  }

  /** @param {Issue[]} issues */
  setIssues(issues) {
    this.issues = new Map(issues.map((issue) => [issue.code, issue]));
  }

  /** @param {string[]} codes */
  names(codes) {
    return codes.map((code) => this.issues.get(code)?.name ?? code).join("; ");
  }

  /** @param {string[]} suggestions @param {string[]} [chosen] */
  reset(suggestions, chosen = []) {
    this.suggestions = suggestions.filter((code) => this.issues.has(code));
    this.chosen = chosen.filter((code) => this.issues.has(code));
    if (this.single) [this.suggestions, this.chosen] = [[...this.issues.keys()], []];
    this.input.value = "";
    this.draw();
  }

  /** @param {string | undefined} code @param {boolean} stay */
  take(code, stay) {
    if (!code) return;
    const had = this.chosen.includes(code);
    if ((stay && !this.single) || !this.oneStep) {
      this.reset(this.suggestions, had ? this.chosen.filter((other) => other !== code) : [...this.chosen, code]);
      this.input.focus({ preventScroll: true });
    } else {
      this.onAnswer(had ? this.chosen : [...this.chosen, code]);
    }
  }

  /** Takes the suggestion on a number key. By position, because Shift changes the character. @param {KeyboardEvent} event */
  takeDigit(event) {
    const digit = Number(event.code.match(/^(?:Digit|Numpad)([1-5])$/)?.[1]);
    if (digit && !event.repeat) this.take(this.suggestions[digit - 1], event.shiftKey);
    return Boolean(digit);
  }

  answer() {
    if (this.chosen.length) this.onAnswer(this.chosen);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      this.activate(Math.min(Math.max(this.active + step, 0), this.shown.length - 1));
    } else if (event.key === "Enter") {
      if (event.repeat) return;
      if (this.active >= 0) this.take(this.shown[this.active].code, event.shiftKey);
      else if (!this.input.value) this.answer();
    } else if (event.key === "Escape" && this.input.value) {
      this.reset(this.suggestions, this.chosen);
    } else if (event.key === "Backspace" && !this.input.value && !event.repeat) {
      this.reset(this.suggestions, this.chosen.slice(0, -1));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {number} index */
  activate(index) {
    byId(`option-${this.active}`)?.setAttribute("aria-selected", "false");
    this.active = index;
    const option = byId(`option-${index}`);
    if (!option) return this.input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", "true");
    this.input.setAttribute("aria-activedescendant", option.id);
    if (index) option.scrollIntoView({ block: "nearest" });
    else this.list.scrollTop = 0;
  }

  draw() {
    const typed = this.input.value.replace(/^\//, "").trim().toLowerCase();
    const all = [...this.issues.values()];
    this.shown = [];
    if (typed) {
      // Of equal matches, a detailed issue is likelier meant than the heading above it.
      const headings = new Set(all.map((issue) => issue.parent));
      const matches = all
        .map((issue) => ({ issue, far: distance(issue, typed) * (headings.has(issue.code) ? 2.1 : 1) }))
        .filter(({ far }) => far < Infinity)
        .sort((a, b) => a.far - b.far)
        .map(({ issue }) => issue);
      this.list.replaceChildren(this.group(matches.length ? "Matches" : "No match", matches, "match"));
    } else if (this.single) {
      this.list.replaceChildren(this.group("Toward the proposal", all, "suggestion"));
    } else {
      const suggested = this.suggestions.map((code) => this.issues.get(code));
      const top = suggested.length ? [this.group("The model suggests", suggested, "suggestion")] : [];
      this.list.replaceChildren(...top, this.group(`All ${this.noun}s`, all, "outline"));
    }
    this.list.scrollTop = 0;
    this.activate(typed && this.shown.length ? 0 : -1);
    const chip = (code) => {
      const properties = { className: "quiet", onclick: () => this.take(code, true), ariaLabel: `Remove ${this.names([code])}` };
      return make("li", {}, make("button", properties, `${this.names([code])} ×`));
    };
    document.querySelector(".chosen").replaceChildren(...this.chosen.map(chip));
    byId("save").hidden = !this.chosen.length;
  }

  /** @param {string} name @param {Issue[]} issues @param {"match" | "suggestion" | "outline"} kind */
  group(name, issues, kind) {
    const options = issues.map((issue, at) => {
      const depth = kind === "outline" && issue.path ? issue.path.split(" › ").length : 0;
      const taken = this.chosen.includes(issue.code);
      const about = [kind !== "outline" && issue.path, issue.definition].filter(Boolean).join(" · ");
      return make(
        "div",
        {
          id: `option-${this.shown.push(issue) - 1}`,
          role: "option",
          className: `depth-${depth}${taken ? " taken" : ""}`,
          title: issue.definition,
          onclick: (event) => this.take(issue.code, event.shiftKey || event.target.matches(".add")),
        },
        kind === "suggestion" && make("kbd", {}, String(at + 1)),
        make(
          "div",
          {},
          make("b", {}, issue.name),
          " ",
          !this.single && make("span", { className: "code" }, issue.code),
          about && make("p", { className: "hint" }, about),
        ),
        this.oneStep && !this.single && make("span", { className: "add", title: "Add, and stay", ariaHidden: "true" }, taken ? "−" : "+"),
      );
    });
    const heading = make("div", { className: "group-name", ariaHidden: "true" }, name);
    return make("div", { role: "group", ariaLabel: name }, heading, ...options);
  }
}
