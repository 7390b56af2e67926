// The outline: a long one is folded, and opens along the reader's place.
import { countWhile, setText } from "./dom.js";

const MOST_OPEN_ENTRIES = 30;

export class Outline {
  // `folds` holds what the reader has opened or closed, by the entry's number.
  constructor(nav, folds) {
    this.nav = nav;
    this.folds = folds;
    this.entries = [...nav.querySelectorAll("li")].map((item) => ({
      item,
      link: item.querySelector("a"),
      button: item.querySelector(":scope > button"),
      list: item.querySelector(":scope > ul"),
      start: Number(item.dataset.start),
      ownEnd: Number(item.dataset.ownEnd),
      end: Number(item.dataset.end),
    }));
    this.isLong = this.entries.length > MOST_OPEN_ENTRIES;
    this.chosen = [];
    this.entries.forEach((entry, number) => {
      if (!entry.button) return;
      entry.button.hidden = false;
      entry.button.addEventListener("click", () => {
        folds[number] = entry.list.hidden;
        this.draw();
      });
    });
  }

  // `chosen` are positions among the body's sentences, in order.
  draw(chosen = this.chosen) {
    this.chosen = chosen;
    const before = (position) => countWhile(chosen, (one) => one < position);
    this.entries.forEach(({ item, link, button, list, start, ownEnd, end }, number) => {
      const isOpen = this.folds[number] ?? (!this.isLong || item.contains(this.current?.item ?? null));
      if (list && button.getAttribute("aria-expanded") !== String(isOpen)) {
        list.hidden = !isOpen;
        button.setAttribute("aria-expanded", isOpen);
      }
      setText(link.lastElementChild, before(isOpen ? ownEnd : end) - before(start) || "");
    });
  }

  // `position` is that of the sentence that is being read, or -1 above the document.
  follow(position) {
    const current = this.entries[countWhile(this.entries, ({ start }) => start <= position) - 1];
    if (current === this.current) return;
    this.current?.link.removeAttribute("aria-current");
    current?.link.setAttribute("aria-current", "location");
    this.current = current;
    if (this.isLong) this.draw();
    this.reveal();
  }

  // Scrolls the outline alone. scrollIntoView would move the page too.
  reveal() {
    if (!this.current?.link.offsetParent) return;
    const [link, nav] = [this.current.link.getBoundingClientRect(), this.nav.getBoundingClientRect()];
    if (link.top < nav.top + 40 || link.bottom > nav.bottom - 40) {
      this.nav.scrollTop += link.top - nav.top - nav.height / 3;
    }
  }
}
