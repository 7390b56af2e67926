// The bar at the top: the way to the other screens, and what steers the document that is open.
import { setText } from "../../../render/assets/scripts/dom.js";
import { go } from "./screens.js";
import { byId, currentDocument, held, onSubmit, session, setValue, update, work } from "./state.js";

const TYPING_PAUSE_MS = 400;
let pause;

function setOptions(select, options) {
  const key = JSON.stringify(options);
  if (select.dataset.key === key) return;
  select.dataset.key = key;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
}

export function drawToolbar() {
  const own = currentDocument();
  byId("to-table").hidden = !work.documents.length;
  byId("to-table").setAttribute("aria-current", work.screen === "table" ? "page" : "false");
  setText(byId("document-count"), work.documents.length);
  byId("another").hidden = work.screen === "start";

  byId("documents").hidden = !own || work.documents.length < 2;
  if (own) setOptions(byId("documents"), work.documents.map(({ id, name }) => [id, name]));
  setValue(byId("documents"), own?.id ?? "");
  byId("query").hidden = !own;
  setValue(byId("query"), own?.query ?? "");

  byId("model").hidden = !session.models.length;
  setOptions(byId("model"), session.models.map(({ name, purpose }) => [name, `${name}: ${purpose}`]));
  setValue(byId("model"), (own ?? work).model);
  byId("model").title = byId("model").selectedOptions[0]?.text ?? "";
  byId("chapters").hidden = !own || !(own.hasChapters || own.byChapter);
  byId("by-chapter").checked = Boolean(own?.byChapter);
  byId("progress").hidden = !own || !held(own).viewRequest;
}

// The state changes at once. Only the request waits, until the keys are still.
function steer(target, changes) {
  clearTimeout(pause);
  pause = setTimeout(() => update(session, { isTyping: false }), TYPING_PAUSE_MS);
  session.isTyping = true;
  update(target, changes);
}

byId("query").addEventListener("input", ({ target }) => steer(currentDocument(), { query: target.value }));
byId("model").addEventListener("change", ({ target }) => steer(currentDocument() ?? work, { model: target.value }));
onSubmit("steering", () => {
  Object.assign(held(currentDocument()), { failure: null, wantsSummary: true });
  update(session, { isTyping: false });
});
// A digest has a length of its own kind.
byId("by-chapter").addEventListener("change", ({ target }) => {
  update(currentDocument(), { byChapter: target.checked, length: null, roleLength: null });
});
byId("documents").addEventListener("change", ({ target }) => go(target.value));
byId("to-table").addEventListener("click", () => go("table"));
byId("another").addEventListener("click", () => go("start"));
