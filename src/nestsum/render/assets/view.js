"use strict";

// As a word budget counts them: each Chinese or Japanese character is one.
const WORD = /[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3040-\u30ff\u3400-\u9fff]+/g;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

// The summary of K sentences is ranks 1 to K, so a new length needs no model.
class ReadingView {
  constructor(root) {
    this.root = root;
    this.sentences = [...root.querySelectorAll(".ns-document [data-rank]")];
    this.slider = root.querySelector("[type=range]");
    this.number = root.querySelector("[type=number]");
    this.bar = root.querySelector(".ns-bar");
    this.window = element("div", { className: "ns-window", hidden: true });
    this.outline = [...root.querySelectorAll(".ns-outline a")].map((link) => [link, this.target(link)]);
    this.chosen = [];
    this.listeners = new AbortController();

    root.querySelector(".ns-bars").append(this.window);
    root.querySelector(".ns-controls").hidden = false;
    if (matchMedia("(max-width: 46rem)").matches) root.querySelector("nav details")?.removeAttribute("open");
    this.setLength(this.number.valueAsNumber);

    this.slider.addEventListener("input", () => this.choose(this.slider.valueAsNumber));
    this.number.addEventListener("input", () => {
      if (this.number.value && this.number.validity.valid) this.choose(this.number.valueAsNumber);
    });
    this.number.addEventListener("change", () => this.choose(this.number.valueAsNumber || this.length));
    root.querySelector(".ns-copy").addEventListener("click", (event) => this.copy(event.currentTarget));
    root.addEventListener("click", (event) => this.follow(event));
    for (const type of ["scroll", "resize"]) {
      addEventListener(type, () => this.showPlace(), { passive: true, signal: this.listeners.signal });
    }
    this.showPlace();
  }

  remove() {
    this.listeners.abort();
    this.root.remove();
  }

  target(link) {
    return document.getElementById(link.getAttribute("href").slice(1));
  }

  choose(length) {
    this.setLength(length);
    this.root.dispatchEvent(new CustomEvent("length", { bubbles: true }));
  }

  setLength(wanted) {
    const length = Math.max(1, Math.min(Math.round(wanted), Number(this.number.max)));
    const isChosen = (node) => Number(node.dataset.rank) <= length;
    this.length = length;
    this.slider.max = Math.max(Number(this.slider.max), length);
    this.slider.value = length;
    const share = (length - 1) / Math.max(this.slider.max - 1, 1);
    this.slider.style.setProperty("--filled", `calc(10px + (100% - 20px) * ${share})`);
    if (this.number.valueAsNumber !== length) this.number.value = length;

    for (const span of this.sentences) {
      if (isChosen(span) !== Boolean(span.firstElementChild)) {
        span.replaceChildren(isChosen(span) ? element("mark", {}, span.textContent) : span.textContent);
      }
    }
    this.chosen = this.sentences.filter(isChosen);
    for (const bar of this.root.querySelectorAll(".ns-bars a")) bar.classList.toggle("ns-chosen", isChosen(bar));
    for (const [link, section] of this.outline) {
      link.lastElementChild.textContent = section.querySelectorAll("mark").length || "";
    }
    const words = counted(this.text.match(WORD)?.length ?? 0, "word");
    this.number.nextElementSibling.replaceChildren(
      length === 1 ? "sentence" : "sentences",
      element("em", {}, `, ${words}`),
    );
    this.slider.setAttribute("aria-valuetext", `${counted(length, "sentence")}, ${words}`);
    this.listSummary();
  }

  get text() {
    return this.chosen.map((span) => span.textContent).join("\n");
  }

  listSummary() {
    const blocks = document.createDocumentFragment();
    let lastPlace = null;
    for (const span of this.chosen) {
      const place = span.closest("section").dataset.place;
      if (place !== lastPlace) {
        if (place || lastPlace !== null) blocks.append(element("h3", { dir: "auto" }, place || "(no heading)"));
        blocks.append(element("ul", {}));
        lastPlace = place;
      }
      const page = span.dataset.page ? [" ", element("small", {}, `p. ${span.dataset.page}`)] : [];
      const link = element("a", { href: `#${span.id}`, dir: "auto" }, span.textContent, ...page);
      blocks.lastChild.append(element("li", {}, link));
    }
    this.root.querySelector(".ns-summary > div").replaceChildren(blocks);
  }

  // The browser does the jump, so Back returns to the summary. This lets the keyboard follow it.
  follow(event) {
    const link = event.target.closest("a[href^='#']");
    if (link) this.target(link).tabIndex = -1;
  }

  async copy(button) {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(this.text);
    } catch {
      // Over plain HTTP from another machine there is no navigator.clipboard.
      const field = element("textarea", { value: this.text });
      button.after(field);
      field.select();
      isCopied = document.execCommand("copy");
      field.remove();
      button.focus();
    }
    button.textContent = isCopied ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  // How many sentences end above the height y of the window.
  countAbove(y) {
    let [low, high] = [0, this.sentences.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.sentences[middle].getBoundingClientRect().bottom < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  showPlace() {
    const box = this.root.getBoundingClientRect();
    if (box.bottom < 0 || box.top > innerHeight) return;
    const top = Math.max(this.bar.getBoundingClientRect().bottom, 0);
    const [first, end, total] = [this.countAbove(top), this.countAbove(innerHeight), this.sentences.length];
    this.window.hidden = end === first || end - first === total;
    this.window.style.left = `${(100 * first) / total}%`;
    this.window.style.width = `${(100 * (end - first)) / total}%`;

    const line = top + 80;
    const current = this.outline.findLast(([, section]) => section.getBoundingClientRect().top <= line)?.[0];
    if (current !== this.current) {
      this.current?.removeAttribute("aria-current");
      current?.setAttribute("aria-current", "location");
      this.current = current;
    }
  }
}
