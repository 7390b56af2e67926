// One message at a time, over the page: it moves nothing, and stays until it is dismissed or outdated.
import { setText } from "../../../render/assets/scripts/dom.js";
import { byId, session, update } from "./state.js";

let focusBefore;

// `action` is {label, run}.
export function notify(text, { action, isError = true } = {}) {
  update(session, { notice: { text, action, isError } });
}

export function announce(text) {
  setText(byId("status"), text);
}

export function drawNotice() {
  const { notice } = session;
  byId("notice").hidden = !notice;
  byId("notice").classList.toggle("error", Boolean(notice?.isError));
  setText(byId("notice-text"), notice?.text ?? "");
  byId("notice-action").hidden = !notice?.action;
  setText(byId("notice-action"), notice?.action?.label ?? "");
}

function dismiss() {
  if (byId("notice").contains(document.activeElement)) focusBefore?.focus({ preventScroll: true });
  update(session, { notice: null });
}

byId("notice").addEventListener("focusin", ({ relatedTarget }) => {
  if (!byId("notice").contains(relatedTarget)) focusBefore = relatedTarget;
});
byId("dismiss").addEventListener("click", dismiss);
byId("notice-action").addEventListener("click", () => {
  const { run } = session.notice.action;
  dismiss();
  run();
});
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !session.notice) return;
    // Escape would also empty the query box.
    event.preventDefault();
    event.stopPropagation();
    dismiss();
  },
  { capture: true },
);
