// The bars along the document: which are chosen, and which part is on the screen.
import { element } from "./dom.js";

export class Strip {
  // The bars share `total` sentences evenly.
  constructor(root, total) {
    this.total = total;
    this.bars = [...root.children];
    this.window = root.appendChild(element("div", { className: "ns-window", hidden: true }));
  }

  draw(chosen) {
    const best = new Map();
    for (const sentence of chosen.toSorted((a, b) => b.rank - a.rank)) {
      best.set(Math.ceil(((sentence.position + 1) * this.bars.length) / this.total) - 1, sentence);
    }
    this.bars.forEach((bar, number) => {
      const sentence = best.get(number);
      bar.classList.toggle("ns-chosen", Boolean(sentence));
      bar.dataset.role = sentence?.role ?? "";
      if (sentence) bar.setAttribute("href", `#${sentence.node.id}`);
    });
  }

  showWindow(first, end) {
    this.window.hidden = end === first || end - first === this.total;
    this.window.style.left = `${(100 * first) / this.total}%`;
    this.window.style.width = `${(100 * (end - first)) / this.total}%`;
  }
}
