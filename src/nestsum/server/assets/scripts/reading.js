// Draws the open document: the server's view, made live, with what only the app adds to it.
import { counted, element, setText } from "../../../render/assets/scripts/dom.js";
import { ReadingView } from "../../../render/assets/scripts/view.js";
import { removeDocuments } from "./documents.js";
import { announce } from "./notice.js";
import { PageSurface } from "./pages.js";
import { byId, currentDocument, held, update, work } from "./state.js";
import { isSettled, retryView } from "./views.js";

const MOST_SENTENCES_IN_ONE_PIECE = 100;
const [downloads, surfaces] = [byId("downloads"), byId("surfaces")];

// {own, fetched, view, pages}. It stays, hidden, until another view replaces it.
export let mounted = null;

export function drawReading() {
  const own = currentDocument();
  if (mounted && !work.documents.includes(mounted.own)) unmount();
  if (!own) return;
  const { view: fetched, failure, viewRequest } = held(own);
  byId("result").hidden = !fetched;
  byId("result").setAttribute("aria-busy", Boolean(viewRequest));
  byId("waiting").hidden = Boolean(fetched);
  setText(byId("waiting-name"), own.name);
  setText(byId("waiting-text"), failure?.message ?? "Reading the document…");
  byId("waiting").classList.toggle("error", Boolean(failure));
  byId("retry").hidden = !failure;
  if (!fetched) return;
  if (mounted?.fetched !== fetched) mount(own, fetched);
  drawSurface();
  labelNearMisses();
}

// The length may be more than there are answers to the query.
function labelNearMisses() {
  const { ownLength, chosen } = mounted.view;
  for (const { rank, node } of mounted.fetched.options.query ? chosen : []) {
    byId(`${node.id}-link`).parentNode.classList.toggle("near-miss", rank > ownLength);
  }
}

function unmount() {
  mounted?.view.remove();
  mounted?.pages?.remove();
  mounted = null;
}

function mount(own, fetched) {
  const root = new DOMParser().parseFromString(fetched.html, "text/html").querySelector(".nestsum");
  const old = mounted?.own === own ? mounted : null;
  const [focused, y] = [old?.view.root.contains(document.activeElement) && document.activeElement.id, scrollY];
  const documentTop = old?.view.part("document").getBoundingClientRect().top;
  const { pages } = old ?? {};
  if (old) old.view.remove();
  else unmount();

  byId("result").append(root);
  const isPdf = Boolean(root.querySelector("[data-boxes]"));
  // The first page shows the abstract too.
  keepFolds(root, (own.opened ??= isPdf && own.showsPages ? { abstract: false } : {}));
  root.querySelector(".ns-actions").append(downloads);
  const view = new ReadingView(root, own, update);
  mounted = { own, fetched, view, pages };
  downloads.querySelector("[value=pdf]").hidden = !isPdf;
  if (isPdf) {
    root.querySelector(".ns-bar").append(surfaces);
    mounted.pages ??= new PageSurface(own);
    mounted.pages.attach(view);
  }
  const chapters = root.querySelectorAll(".ns-outline > ul > li").length;
  update(own, {
    title: root.dataset.name || own.name,
    hasChapters: chapters > 1 && view.body.length > MOST_SENTENCES_IN_ONE_PIECE,
  });
  drawSurface();
  if (old) {
    if (focused) byId(focused)?.focus({ preventScroll: true });
    scrollTo(0, y);
    // On a phone the summary stands above the document, which must not move as the summary's height changes.
    if (documentTop < 0) scrollBy(0, view.part("document").getBoundingClientRect().top - documentTop);
  }
  announce(`The summary has ${counted(view.chosen.length, "sentence")}`);
}

function keepFolds(root, opened) {
  for (const details of root.querySelectorAll("details[data-name]")) {
    const { name } = details.dataset;
    details.open = opened[name] ?? details.open;
    details.addEventListener("toggle", () => update(opened, { [name]: details.open }));
  }
}

function drawSurface() {
  const { own, view, pages } = mounted;
  const surface = (own.showsPages && pages) || view.text;
  for (const button of surfaces.children) button.setAttribute("aria-pressed", (button.value === "pages") === own.showsPages);
  view.root.classList.toggle("shows-pages", surface === pages);
  if (view.surface === surface) return;
  view.surface = surface;
  view.draw();
}

// Runs once the screen is in its place: goes to a sentence of the table, or to the answer to a query.
export function showWanted() {
  const own = currentDocument();
  if (!own || mounted?.own !== own) return;
  const [holding, { view }] = [held(own), mounted];
  if (holding.wanted && isSettled(own)) {
    view.show((byId(`s${holding.wanted.index}`) ?? addAside(view, holding.wanted)).id);
    holding.wanted = null;
  }
  if (holding.wantsSummary && isSettled(own)) {
    holding.wantsSummary = false;
    if (view.part("summary").getBoundingClientRect().top < 0) scrollTo(0, 0);
  }
  view.showPlace();
}

// A table's answer may be a caption or a row, which a view without that query does not hold.
function addAside(view, { index, text, page, boxes }) {
  const span = element("span", { id: `s${index}`, "data-page": page, "data-boxes": boxes?.join(";") }, text);
  view.part("asides").append(element("p", { dir: "auto" }, span));
  return span;
}

surfaces.addEventListener("click", ({ target }) => {
  const { own, view } = mounted;
  const showsPages = target.value === "pages";
  if (!target.value || showsPages === own.showsPages) return;
  const top = view.part("bar").getBoundingClientRect().bottom;
  const isInDocument = view.part("document").getBoundingClientRect().top < top;
  const sentence = view.body[view.surface.positionAt(top + 0.18 * innerHeight)];
  work.showsPages = showsPages;
  update(own, { showsPages });
  if (isInDocument && sentence) view.surface.scrollTo(sentence.node);
});
byId("retry").addEventListener("click", () => retryView(currentDocument()));
byId("give-up").addEventListener("click", () => removeDocuments([currentDocument()]));
