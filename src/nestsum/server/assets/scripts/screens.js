// The start, the table and each document are screens. Each is an entry of the history, and keeps its place.
import { focusOn } from "../../../render/assets/scripts/dom.js";
import { byId, currentDocument, update, work } from "./state.js";

let drawnScreen;
let isRetreating = false;

export function rememberPlace() {
  if (drawnScreen !== work.screen) return;
  const focus = document.activeElement?.closest("main *")?.id;
  const { scrollLeft, scrollTop } = byId("sheet");
  work.places[work.screen] = { y: scrollY, focus, ...(work.screen === "table" && { scrollLeft, scrollTop }) };
}

export function go(screen, { replace = false } = {}) {
  if (screen === work.screen) return update();
  rememberPlace();
  history[replace ? "replaceState" : "pushState"]({ screen, from: replace ? null : work.screen }, "");
  update(work, { screen });
}

// Leaves a screen that should not have been, for the one before, just as that was.
export function retreat() {
  const { from } = history.state ?? {};
  update(work, { screen: existing(from ?? "start") });
  isRetreating = Boolean(from);
  if (from) history.back();
}

// The screen itself, unless what it showed has been removed.
export function existing(screen) {
  if (screen === "start" || work.documents.some(({ id }) => id === screen)) return screen;
  return work.documents.length ? "table" : "start";
}

export function drawScreens() {
  const own = currentDocument();
  byId("start").hidden = work.screen !== "start";
  byId("table").hidden = work.screen !== "table";
  byId("reading").hidden = !own;
  document.body.dataset.screen = own ? "reading" : work.screen;
  const name = own ? (own.title ?? own.name) : work.screen === "table" && "Table";
  document.title = name ? `${name} · nestsum` : "nestsum";
}

// Runs last, when the screen has its height. A document that is still loading has none yet.
export function restorePlace() {
  if (drawnScreen === work.screen) return;
  if (currentDocument() && byId("result").hidden) return void (drawnScreen = null);
  const isFirstDraw = drawnScreen === undefined;
  drawnScreen = work.screen;
  const { y = 0, focus, scrollLeft = 0, scrollTop = 0 } = work.places[work.screen] ?? {};
  scrollTo(0, y);
  byId("sheet").scrollTo(scrollLeft, scrollTop);
  // The reader may be typing a query, or arrowing through a list, while the document loads.
  if (isFirstDraw || document.activeElement.matches("#top :is(input, select):not([hidden])")) return;
  const screen = byId(document.body.dataset.screen);
  const before = focus && byId(focus);
  const heading = screen.querySelector("#choose, #result h1, #table-title");
  focusOn(before?.offsetParent ? before : heading, { preventScroll: true });
}

// `travel` gets an entry that differs from the last only by a jump within the document.
export function followHistory(travel) {
  history.scrollRestoration = "manual";
  work.screen = existing(history.state?.screen ?? work.screen);
  history.replaceState({ screen: work.screen }, "");
  addEventListener("popstate", ({ state }) => {
    if (isRetreating) return void (isRetreating = false);
    const screen = existing(state?.screen);
    if (screen === work.screen) return travel(state);
    rememberPlace();
    update(work, { screen });
  });
}
