// A run of sentences, selected by keyboard or mouse.

export class Selection {
  anchor = 0;
  cursor = 0;

  /** @param {HTMLElement} list @param {() => void} onChange */
  constructor(list, onChange) {
    this.list = list;
    this.lines = [...list.children];
    this.onChange = onChange;
    const at = (event) => this.lines.indexOf(event.target.closest(".line"));
    list.addEventListener("mousedown", (event) => {
      if (at(event) < 0 || event.button) return;
      if (event.shiftKey) event.preventDefault();
      list.focus({ preventScroll: true });
      this.select(event.shiftKey ? this.anchor : at(event), at(event));
    });
    list.addEventListener("mouseover", (event) => {
      if (event.buttons === 1 && at(event) >= 0 && at(event) !== this.cursor) this.select(this.anchor, at(event));
    });
    list.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      this.moveTo(this.cursor + step, event.shiftKey);
    });
  }

  get indexes() {
    const first = Math.min(this.anchor, this.cursor);
    return Array.from({ length: Math.abs(this.cursor - this.anchor) + 1 }, (_, offset) => first + offset);
  }

  /** @param {number} anchor @param {number} cursor */
  select(anchor, cursor) {
    for (const index of this.indexes) this.lines[index].ariaSelected = "false";
    this.lines[this.cursor].classList.remove("cursor");
    [this.anchor, this.cursor] = [anchor, cursor];
    for (const index of this.indexes) this.lines[index].ariaSelected = "true";
    this.lines[cursor].classList.add("cursor");
    this.list.setAttribute("aria-activedescendant", this.lines[cursor].id);
    this.onChange();
  }

  /** @param {number} index @param {boolean} [extend] */
  moveTo(index, extend = false) {
    const cursor = Math.min(Math.max(index, 0), this.lines.length - 1);
    this.select(extend ? this.anchor : cursor, cursor);
    this.lines[cursor].scrollIntoView({ block: "nearest" });
  }

  selectParagraph() {
    const opens = (line) => line.classList.contains("opens");
    const first = this.lines.findLastIndex((line, index) => index <= this.cursor && opens(line));
    const next = this.lines.findIndex((line, index) => index > this.cursor && opens(line));
    this.select(first, (next < 0 ? this.lines.length : next) - 1);
  }
}
