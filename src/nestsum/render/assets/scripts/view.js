// The live reading view, drawn from one state. The summary of K sentences is ranks 1 to K, so a new length
// needs no model.
import { focusOn, setText } from "./dom.js";
import { Legend, withRoles } from "./legend.js";
import { LengthControl } from "./length.js";
import { Outline } from "./outline.js";
import { Strip } from "./strip.js";
import { copyText, drawSummary, readSentence, summaryText } from "./summary.js";
import { TextSurface } from "./text.js";

// `length` is null until the reader sets one, and so is `roleLength`, which applies while `roles` filter the summary.
// `origin` is the id of the link that they last jumped from.
export function viewState() {
  return { length: null, roles: [], roleLength: null, hasJumped: false, origin: null, folds: {} };
}

export class ReadingView {
  constructor(root, state, onChange = () => {}) {
    Object.assign(this, { root, state, onChange, listeners: new AbortController() });
    this.sentences = [...root.querySelectorAll(".ns-document [data-rank]")].map(readSentence);
    this.body = this.sentences.filter(({ node }) => !node.dataset.aside);
    this.body.forEach((sentence, position) => (sentence.position = position));
    this.ranked = this.sentences.toSorted((a, b) => a.rank - b.rank).slice(0, Number(root.dataset.longest));
    this.ownLength = Number(root.dataset.length);
    this.surface = this.text = new TextSurface(this.body);
    this.outline = this.part("outline") && new Outline(this.part("outline"), state.folds);
    this.control = new LengthControl(this.part("controls"), this.ownLength, (length) => {
      this.change(this.roles.length ? { roleLength: length } : { length });
    });
    this.legend = new Legend(root, (role) => {
      const others = this.roles.filter((one) => one !== role);
      this.change({ roles: others.length < this.roles.length ? others : [...others, role], roleLength: null });
    });
    this.strip = new Strip(this.part("bars"), this.body.length);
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

  // The pressed roles. One that this view's legend lacks could not be switched off, so it has no effect.
  get roles() {
    return this.state.roles.filter((role) => this.legend.has(role));
  }

  listen() {
    const { root } = this;
    const outside = { passive: true, signal: this.listeners.signal };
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

  draw() {
    const { roles, state } = this;
    const [ranked, length] = [this.ownLength ? this.ranked : [], state.length ?? this.ownLength];
    const [candidates, count] = roles.length ? withRoles(ranked, length, roles) : [ranked, length];
    const wanted = new Set(candidates.slice(0, (roles.length && state.roleLength) || count));
    const chosen = this.sentences.filter((sentence) => wanted.has(sentence));
    if (chosen.length !== this.chosen?.length || chosen.some((one, at) => one !== this.chosen[at])) {
      this.chosen = chosen;
      drawSummary(this.part("list"), chosen);
      this.strip.draw(chosen);
      this.outline?.draw(chosen.map(({ position }) => position).filter((position) => position >= 0));
    }
    for (const surface of new Set([this.text, this.surface])) surface.mark(this.sentences, wanted);
    this.control.draw(chosen, candidates.length);
    this.legend.draw(roles, chosen, ranked.slice(0, length));
    this.showPlace();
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
    this.state.hasJumped = true;
    this.showPlace();
  }

  leaveJump() {
    if (history.state?.jump && this.state.hasJumped) history.back();
    else this.showSummary();
  }

  // Call it when Back or Forward has brought this entry of the history.
  travel(entry) {
    if (entry?.jump) this.show(entry.jump);
    else if (this.state.hasJumped) this.showSummary();
  }

  showSummary() {
    const link = this.state.origin && document.getElementById(this.state.origin);
    const place = link || this.part("summary").querySelector("h2");
    this.state.hasJumped = false;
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
    this.strip.showWindow(this.surface.positionAt(top), this.surface.positionAt(innerHeight));
    // Where the summary stays beside the document, only the keyboard needs a way back.
    const summary = this.part("summary");
    const isBeside = getComputedStyle(summary).position === "sticky";
    this.part("back").hidden = isBeside ? !this.state.hasJumped : summary.getBoundingClientRect().bottom > top + 80;

    const line = top + 0.2 * innerHeight;
    const isInDocument = this.part("document").getBoundingClientRect().top < line;
    const visited = this.part("visited")?.getBoundingClientRect();
    // A heading that was jumped to stands above that line, and its section may be short.
    const reading = visited?.height && visited.top >= top && visited.top < line ? visited.top + 2 : line;
    this.outline?.follow(isInDocument ? this.surface.positionAt(reading) : -1);
    if (this.outline) setText(this.part("here"), this.outline.current?.link.firstElementChild.textContent ?? "");
  }
}
