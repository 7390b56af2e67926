// The document as text. The app's PDF pages have the same methods.
import { countWhile, element, focusOn } from "./dom.js";

export class TextSurface {
  constructor(body) {
    this.body = body;
  }

  // The position of the first sentence that ends below the height y of the window.
  positionAt(y) {
    return countWhile(this.body, ({ node }) => node.getBoundingClientRect().bottom < y);
  }

  mark(sentences, chosen) {
    for (const sentence of sentences) {
      if (chosen.has(sentence) === sentence.isMarked) continue;
      sentence.isMarked = !sentence.isMarked;
      sentence.node.replaceChildren(sentence.isMarked ? element("mark", {}, sentence.text) : sentence.text);
    }
  }

  // `node` is a sentence or a section.
  show(node) {
    node.classList.add("ns-visited");
    focusOn(node, { preventScroll: true });
    this.scrollTo(node);
  }

  scrollTo(node) {
    node.scrollIntoView();
  }
}
