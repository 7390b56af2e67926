// A PDF's own pages, fetched as they come into sight. The marks are drawn here, so the slider needs no server.
import { countWhile, element, focusOn } from "../../../render/assets/scripts/dom.js";
import { postDocument } from "./api.js";
import { notify } from "./notice.js";
import { held } from "./state.js";

const [NARROWEST_IMAGE, WIDEST_IMAGE] = [1100, 2200];

function boxesOf(node) {
  return node.dataset.boxes?.split(";").map((box) => box.split(",").map(Number)) ?? [];
}

export class PageSurface {
  constructor(own) {
    Object.assign(this, { own, sheets: [], chosen: [], near: new Set(), requests: new AbortController() });
    this.root = element("div", { className: "pages" });
    this.observer = new IntersectionObserver((entries) => this.onSight(entries), { rootMargin: "600px" });
    this.drawShape();
  }

  attach(view) {
    Object.assign(this, { view, visited: null });
    view.part("text").after(this.root);
    this.grow(Math.max(this.own.pageCount ?? 1, view.body.at(-1)?.page || 1));
  }

  remove() {
    this.requests.abort();
    this.observer.disconnect();
    for (const { url } of this.sheets) URL.revokeObjectURL(url);
  }

  // Pages that are not yet fetched take the shape of the first that was.
  drawShape() {
    this.root.style.setProperty("--shape", this.own.pageShape ?? 0.75);
  }

  grow(count) {
    while (this.sheets.length < count) {
      const number = this.sheets.length + 1;
      const marks = element("div", { className: "marks" });
      const node = element("div", { className: "sheet", "data-number": number }, marks);
      this.sheets.push({ number, node, marks });
      this.observer.observe(this.root.appendChild(node));
    }
  }

  onSight(entries) {
    for (const { target, isIntersecting } of entries) {
      this.near[isIntersecting ? "add" : "delete"](this.sheets[target.dataset.number - 1]);
    }
    this.fetchNear();
  }

  // One at a time, the nearest first, so that scrolling past a page costs nothing.
  async fetchNear() {
    const distance = ({ node }) => Math.abs(node.getBoundingClientRect().top + node.offsetHeight / 2 - innerHeight / 2);
    const [sheet] = [...this.near].filter(({ url }) => !url).sort((a, b) => distance(a) - distance(b));
    if (!sheet || this.isFetching) return;
    this.isFetching = true;
    try {
      await this.fetch(sheet);
    } catch (error) {
      if (error.name !== "AbortError") notify(error.message, { action: { label: "Try again", run: () => this.fetchNear() } });
      return;
    } finally {
      this.isFetching = false;
    }
    this.fetchNear();
  }

  async fetch(sheet) {
    const width = Math.round(Math.min(Math.max(this.root.offsetWidth * devicePixelRatio, NARROWEST_IMAGE), WIDEST_IMAGE));
    const response = await postDocument("page", held(this.own).source, { page: sheet.number, width }, this.requests.signal);
    const src = URL.createObjectURL(await response.blob());
    const image = element("img", { src, alt: `Page ${sheet.number}`, draggable: false });
    await image.decode();
    Object.assign(sheet, { url: src, image, transform: response.headers.get("Page-Transform").split(" ").map(Number) });
    const shape = image.naturalWidth / image.naturalHeight;
    sheet.node.style.setProperty("--shape", shape);
    sheet.node.prepend(image);
    this.own.pageShape ??= shape;
    this.own.pageCount = Number(response.headers.get("Page-Count"));
    this.drawShape();
    this.grow(this.own.pageCount);
    this.drawMarks(sheet);
    if (this.awaited?.sheet === sheet) this.scrollTo(this.awaited.node);
  }

  // Left, top, width and height, as shares of the page.
  place({ image, transform: [a, b, c, d, e, f] }, [, left, bottom, right, top]) {
    const xs = [a * left + c * bottom + e, a * right + c * top + e].map((x) => x / image.naturalWidth);
    const ys = [b * left + d * bottom + f, b * right + d * top + f].map((y) => y / image.naturalHeight);
    return [Math.min(...xs), Math.min(...ys), Math.abs(xs[1] - xs[0]), Math.abs(ys[1] - ys[0])];
  }

  drawMarks(sheet) {
    if (!sheet.image) return;
    const marks = [...new Set([...this.chosen, this.visited])].filter(Boolean).flatMap((node) =>
      boxesOf(node)
        .filter(([page]) => page === sheet.number)
        .map((box) => {
          const [left, top, width, height] = this.place(sheet, box).map((share) => `${100 * share}%`);
          const mark = element("i", { "data-role": node.dataset.role, "data-sentence": node.id, title: node.dataset.role });
          mark.classList.toggle("chosen", this.chosen.includes(node));
          mark.classList.toggle("visited", node === this.visited);
          Object.assign(mark.style, { left, top, width, height });
          return mark;
        }),
    );
    sheet.marks.replaceChildren(...marks);
  }

  mark(_, chosen) {
    this.chosen = [...chosen].map(({ node }) => node);
    for (const sheet of this.sheets) this.drawMarks(sheet);
  }

  // A page's sentences are taken to be spread evenly over it.
  positionAt(y) {
    const above = countWhile(this.sheets, ({ node }) => node.getBoundingClientRect().bottom < y);
    const [start, end] = [above, above + 1].map((last) => countWhile(this.view.body, ({ page }) => page <= last));
    const box = this.sheets[above]?.node.getBoundingClientRect();
    return start + (box?.height ? Math.round((end - start) * Math.max((y - box.top) / box.height, 0)) : 0);
  }

  // A section is shown by its first sentence. The keyboard and a screen reader land on that sentence's page.
  show(target) {
    const node = target.dataset.start ? (this.view.body[target.dataset.start] ?? this.view.body.at(-1)).node : target;
    const page = boxesOf(node)[0]?.[0];
    if (!page) return this.view.text.show(node);
    this.grow(page);
    this.visited = node === target ? node : null;
    for (const sheet of this.sheets) this.drawMarks(sheet);
    const sheet = this.sheets[page - 1].node;
    sheet.setAttribute("role", "group");
    sheet.setAttribute("aria-label", `Page ${page}: ${node.textContent}`);
    focusOn(sheet, { preventScroll: true });
    this.scrollTo(node);
  }

  scrollTo(node) {
    const [box] = boxesOf(node);
    const sheet = box && this.sheets[box[0] - 1];
    if (!sheet) return;
    this.awaited = sheet.image ? null : { sheet, node };
    const { top, height } = sheet.node.getBoundingClientRect();
    const line = this.view.fixedHeight + 0.18 * innerHeight;
    scrollBy(0, top + (sheet.image ? this.place(sheet, box)[1] * height : 0) - line);
  }
}
