// Fetches the view that the open document's state asks for, and abandons any other.
import { postDocument } from "./api.js";
import { discardRefused } from "./documents.js";
import { notify } from "./notice.js";
import { currentDocument, held, session, update } from "./state.js";

let loading;

function optionsOf({ model, query, byChapter }) {
  return { model, query: query.trim(), per_section: byChapter };
}

// Whether the view on the screen is the last that the document's state will bring.
export function isSettled(own) {
  const { view, failure } = held(own);
  return [view?.key, failure?.key].includes(JSON.stringify(optionsOf(own)));
}

export function retryView(own) {
  update(held(own), { failure: null });
}

export function requestView() {
  const own = currentDocument();
  const holding = own && held(own);
  const key = own && JSON.stringify(optionsOf(own));
  if (loading && (loading !== holding || (loading.viewRequest.key !== key && !session.isTyping))) {
    loading.viewRequest.abort();
    loading = loading.viewRequest = null;
  }
  if (holding?.failure && holding.failure.key !== key) holding.failure = null;
  if (!holding?.source || loading || holding.failure || holding.view?.key === key) return;
  if (session.models.length && !session.isTyping) load(own, holding, key);
}

async function load(own, holding, key) {
  const request = Object.assign(new AbortController(), { key });
  const options = optionsOf(own);
  loading = holding;
  holding.viewRequest = request;
  let html, failure;
  try {
    html = await (await postDocument("view", holding.source, options, request.signal)).text();
  } catch (error) {
    failure = error;
  }
  if (request.signal.aborted) return;
  loading = holding.viewRequest = null;
  if (!failure) {
    if (session.notice?.action?.retries === own) session.notice = null;
    return update(holding, { view: { key, options, html } });
  }
  holding.failure = { key, message: failure.message };
  if (holding.view) {
    notify(failure.message, { action: { label: "Try again", run: () => retryView(own), retries: own } });
  } else if (failure.isFinal && discardRefused(own)) {
    notify(failure.message);
  }
  update();
}
