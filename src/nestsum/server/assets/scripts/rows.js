// Fills the table row by row, and asks only for what a row lacks.
import { postDocument, postJson } from "./api.js";
import { notify } from "./notice.js";
import { currentDocument, held, server, session, update, work } from "./state.js";

// A browser opens six connections to one server, and the open document needs some.
const MOST_REQUESTS = 3;
// The model with which a request failed. Asking again at once would fail too.
let pausedModel = null;

// The row, if it is that of the table's model.
export function rowOf(own) {
  const { row } = held(own);
  return row?.model === work.model ? row : null;
}

export function missingQuestions(own) {
  const row = rowOf(own);
  return row?.error ? [] : work.questions.filter((question) => !row || !Object.hasOwn(row.answers, question));
}

export function isFilled(own) {
  return Boolean(rowOf(own)) && !missingQuestions(own).length;
}

export function tableIsPaused() {
  return pausedModel === work.model;
}

export function resumeRows() {
  pausedModel = null;
  update();
}

export function requestRows() {
  for (const holding of work.documents.map(held)) {
    if (!holding.rowRequest || holding.rowRequest.model === work.model) continue;
    holding.rowRequest.abort();
    holding.rowRequest = null;
  }
  // Until the table has been seen, nobody may want it.
  if (work.screen === "table") work.hasTable = true;
  if (!work.hasTable || !session.models.length || session.isTyping || tableIsPaused()) return;
  // One worker stays free for the document that is being read.
  const most = Math.min(server.workers - (currentDocument() ? 1 : 0), MOST_REQUESTS);
  const room = most - work.documents.filter((own) => held(own).rowRequest).length;
  const waiting = work.documents.filter((own) => !held(own).rowRequest && !isFilled(own));
  for (const own of waiting.slice(0, Math.max(room, 0))) loadRow(own);
}

async function loadRow(own) {
  const [holding, { model }] = [held(own), work];
  const request = (holding.rowRequest = Object.assign(new AbortController(), { model }));
  const fields = { model, ask: missingQuestions(own), id: own.name };
  let row, failure;
  try {
    [row] = (await (await postDocument("table", holding.source, fields, request.signal)).json()).rows;
  } catch (error) {
    if (error.isFinal) row = { id: own.name, error: error.message };
    failure = error;
  }
  if (request.signal.aborted) return;
  holding.rowRequest = null;
  if (row) return update(holding, { row: { ...row, model, answers: { ...rowOf(own)?.answers, ...row.answers } } });
  pausedModel = model;
  notify(failure.message, { action: { label: "Try again", run: resumeRows } });
}

// A row that is not yet whole says so, lest its empty cells be taken for "no answer".
export function tableFile(format) {
  const rows = work.documents.map((own) => {
    const { model, ...row } = rowOf(own) ?? { id: own.name };
    return isFilled(own) ? row : { ...row, error: "exported before this row was complete" };
  });
  return [`table.${format}`, postJson(`table/export?format=${format}`, { questions: work.questions, rows })];
}
