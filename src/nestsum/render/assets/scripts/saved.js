// Starts each view of a saved page.
import { ReadingView, viewState } from "./view.js";

for (const root of document.querySelectorAll(".nestsum")) {
  const view = new ReadingView(root, viewState());
  addEventListener("popstate", ({ state }) => view.travel(state));
}
