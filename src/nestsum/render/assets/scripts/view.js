// The live reading view, drawn from one state. The summary of K sentences is ranks 1 to K, so a new length
// needs no model.
import { counted, element, focusOn, setText } from "./dom.js";
import { Outline } from "./outline.js";
import { copyText, drawSummary, readSentence, summaryText } from "./summary.js";
import { TextSurface } from "./text.js";

// As a word budget counts them: each Chinese or Japanese character is one.
const WORD = /[\u3040-\u30ff\u3400-\u9fff]|[^\s\u3040-\u30ff\u3400-\u9fff]+/g;
const SLIDER_RANGE = 40;

// `length` is null until the reader sets one. `origin` is the id of the link that they last jumped from.
export function viewState() {
  return { length: null, roles: [], origin: null, folds: {} };
}

export class ReadingView {
  // `servedRoles` is given where the server ranks by role. Without it, the view filters the ranks itself.
  constructor(root, state, { onChange = () => {}, servedRoles } = {}) {
    Object.assign(this, { root, state, onChange, servedRoles, listeners: new AbortController() });
    this.sentences = [...root.querySelectorAll(".ns-document [data-rank]")].map(readSentence);
    this.body = this.sentences.filter(({ node }) => !node.dataset.aside);
    this.body.forEach((sentence, position) => (sentence.position = position));
    this.ranked = this.sentences.toSorted((a, b) => a.rank - b.rank).slice(0, Number(root.dataset.longest));
    this.ownLength = Number(root.dataset.length);
    this.surface = this.text = new TextSurface(this.body);
    this.outline = this.part("outline") && new Outline(this.part("outline"), state.folds);
    this.slider = root.querySelector("[type=range]");
    this.number = root.querySelector("[type=number]");
    this.window = this.part("bars").appendChild(element("div", { className: "ns-window", hidden: true }));
    root.classList.add("ns-live");
    for (const node of root.querySelectorAll("[data-live]")) node.hidden = false;
    this.listen();
    this.draw();
  }

  part(name) {
    return this.root.querySelector(`.ns-${name}`);
  }

  // How much of the window's top the bars cover, once the page has scrolled.
  get fixedHeight() {
    const { position, top } = getComputedStyle(this.part("bar"));
    return parseFloat(top) + (position === "sticky" ? this.part("bar").offsetHeight : 0);
  }

  listen() {
    const { root, slider, number, state } = this;
    const outside = { passive: true, signal: this.listeners.signal };
    slider.addEventListener("input", () => this.change({ length: slider.valueAsNumber }));
    number.addEventListener("input", () => {
      if (number.valueAsNumber >= 1) this.change({ length: Math.round(number.valueAsNumber) });
    });
    number.addEventListener("change", () => (number.value = this.chosen.length));
    for (const button of root.querySelectorAll(".ns-legend button")) {
      const { role } = button.dataset;
      button.addEventListener("click", () => {
        const others = state.roles.filter((one) => one !== role);
        this.change({ roles: others.length < state.roles.length ? others : [...others, role] });
      });
    }
    this.part("copy").addEventListener("click", ({ currentTarget }) => {
      copyText(currentTarget, summaryText(root.dataset.name, root.dataset.query, this.chosen));
    });
    this.part("back").addEventListener("click", () => this.leaveJump());
    this.part("open-outline")?.addEventListener("click", () => this.showOutline(!this.isOutlineOpen));
    root.addEventListener("click", (event) => this.follow(event));
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !event.target.closest(".ns-document, .ns-outline")) return;
      if (this.isOutlineOpen) this.showOutline(false);
      else this.leaveJump();
    });
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.showPlace(), outside);
  }

  remove() {
    this.listeners.abort();
    this.root.remove();
  }

  change(changes) {
    Object.assign(this.state, changes);
    this.draw();
    this.onChange();
  }

  // The sentences that a length is taken from, best first.
  candidates() {
    const roles = this.servedRoles ?? this.state.roles;
    if (!this.ownLength) return [];
    if (!roles.length) return this.ranked;
    if (!this.servedRoles) return this.ranked.filter(({ role }) => roles.includes(role));
    const end = this.ranked.findIndex(({ rank, role }) => rank > this.ownLength && !roles.includes(role));
    return end < 0 ? this.ranked : this.ranked.slice(0, end);
  }

  draw() {
    const candidates = this.candidates();
    const wanted = new Set(candidates.slice(0, this.state.length ?? this.ownLength));
    const chosen = this.sentences.filter((sentence) => wanted.has(sentence));
    if (chosen.length !== this.chosen?.length || chosen.some((one, at) => one !== this.chosen[at])) {
      this.chosen = chosen;
      drawSummary(this.part("list"), chosen);
      this.drawStrip();
      this.outline?.draw(chosen.map(({ position }) => position).filter((position) => position >= 0));
    }
    for (const surface of new Set([this.text, this.surface])) surface.mark(this.sentences, wanted);
    this.drawLength(candidates.length);
    for (const button of this.root.querySelectorAll(".ns-legend button")) {
      const { role } = button.dataset;
      button.disabled = false;
      button.setAttribute("aria-pressed", this.state.roles.includes(role));
      setText(button.lastElementChild, chosen.filter((one) => one.role === role).length || "");
    }
    this.showPlace();
  }

  drawLength(longest) {
    const { slider, number } = this;
    const { length } = this.chosen;
    const words = counted(this.chosen.reduce((sum, { text }) => sum + (text.match(WORD)?.length ?? 0), 0), "word");
    this.reach = Math.max(this.reach ?? SLIDER_RANGE, 2 * this.ownLength, length);
    slider.disabled = number.disabled = !longest;
    slider.max = Math.min(this.reach, longest);
    slider.value = length;
    const share = Math.max(length - 1, 0) / Math.max(slider.max - 1, 1);
    slider.style.setProperty("--filled", `calc(10px + (100% - 20px) * ${share})`);
    slider.setAttribute("aria-valuetext", `${counted(length, "sentence")}, ${words}`);
    number.max = longest;
    // What is being typed stays, even an empty box or a number that is too large.
    if (document.activeElement !== number) number.value = length;
    setText(number.nextElementSibling, `${length === 1 ? "sentence" : "sentences"}, ${words}`);
  }

  drawStrip() {
    const bars = [...this.part("bars").querySelectorAll("a")];
    const best = new Map();
    for (const sentence of this.chosen.toSorted((a, b) => b.rank - a.rank)) {
      best.set(Math.ceil(((sentence.position + 1) * bars.length) / this.body.length) - 1, sentence);
    }
    bars.forEach((bar, number) => {
      const sentence = best.get(number);
      bar.classList.toggle("ns-chosen", Boolean(sentence));
      bar.dataset.role = sentence?.role ?? "";
      if (sentence) bar.setAttribute("href", `#${sentence.node.id}`);
    });
  }

  // A jump adds one entry to the history, however many follow, so that Back returns to the summary.
  follow(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const jump = link.getAttribute("href").slice(1);
    history[history.state?.jump ? "replaceState" : "pushState"]({ ...history.state, jump }, "");
    if (link.closest(".ns-summary")) this.change({ origin: link.id });
    if (this.isOutlineOpen) this.showOutline(false);
    this.show(jump);
  }

  show(id) {
    const node = document.getElementById(id);
    if (!this.root.contains(node)) return;
    this.part("visited")?.classList.remove("ns-visited");
    this.surface.show(node);
    this.hasJumped = true;
    this.showPlace();
  }

  leaveJump() {
    if (history.state?.jump && this.hasJumped) history.back();
    else this.showSummary();
  }

  // Call it when Back or Forward has brought this entry of the history.
  travel(entry) {
    if (entry?.jump) this.show(entry.jump);
    else if (this.hasJumped) this.showSummary();
  }

  showSummary() {
    const link = this.state.origin && document.getElementById(this.state.origin);
    const place = link || this.part("summary").querySelector("h2");
    this.hasJumped = false;
    focusOn(place, { preventScroll: true });
    place.scrollIntoView({ block: "nearest" });
    this.showPlace();
  }

  // On a phone, the outline is a sheet over the page.
  showOutline(isOpen) {
    this.isOutlineOpen = isOpen;
    this.part("outline").classList.toggle("ns-open", isOpen);
    this.part("open-outline").setAttribute("aria-expanded", isOpen);
    this.outline.reveal();
    const { current, entries } = this.outline;
    (isOpen ? (current ?? entries[0]).link : this.part("open-outline")).focus({ preventScroll: true });
  }

  showPlace() {
    const box = this.root.getBoundingClientRect();
    this.part("dock").hidden = !(box.top < innerHeight / 2 && box.bottom > Math.min(innerHeight, box.height) / 2);
    if (box.bottom <= 0 || box.top > innerHeight) return;
    const top = Math.max(this.part("bar").getBoundingClientRect().bottom, 0);
    const [first, end, total] = [this.surface.positionAt(top), this.surface.positionAt(innerHeight), this.body.length];
    this.window.hidden = end === first || end - first === total;
    this.window.style.left = `${(100 * first) / total}%`;
    this.window.style.width = `${(100 * (end - first)) / total}%`;
    this.part("back").hidden = !this.hasJumped && this.part("summary").getBoundingClientRect().bottom > top;

    const line = top + 0.2 * innerHeight;
    const isInDocument = this.part("document").getBoundingClientRect().top < line;
    const visited = this.part("visited")?.getBoundingClientRect();
    // A heading that was jumped to stands above that line, and its section may be short.
    const reading = visited?.height && visited.top >= top && visited.top < line ? visited.top + 2 : line;
    this.outline?.follow(isInDocument ? this.surface.positionAt(reading) : -1);
    if (this.outline) setText(this.part("here"), this.outline.current?.link.firstElementChild.textContent ?? "");
  }
}
