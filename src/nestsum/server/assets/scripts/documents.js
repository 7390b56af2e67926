// Adding and removing documents.
import { counted } from "../../../render/assets/scripts/dom.js";
import { notify } from "./notice.js";
import { existing, go, retreat } from "./screens.js";
import { held, newDocument, release, server, session, work } from "./state.js";

const MOST_DOCUMENTS = 500;
const LONGEST_NAME = 50;
// The request holds the options too.
const ROOM_FOR_FIELDS = 500;

export function openText(text) {
  const opening = text.trim().slice(0, 200).replace(/\s+/g, " ");
  const letters = [...opening];
  const name = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join("")}…` : opening;
  const made = newDocument(name, { text });
  work.documents.push(made);
  work.draft = "";
  session.notice = null;
  go(made.id);
}

async function documentOf(file) {
  const stamp = [file.name, file.size, file.lastModified].join();
  const known = work.documents.find((one) => one.stamp === stamp);
  if (known) return known;
  if (work.documents.length >= MOST_DOCUMENTS) {
    throw new Error(`The app holds at most ${MOST_DOCUMENTS} documents. For more, run nestsum table.`);
  }
  if (file.size > server.limit - ROOM_FOR_FIELDS) {
    throw new Error(`${file.name} is over the limit of ${server.limit / 1e6} MB.`);
  }
  // A copy, so that a new query still works after the file has changed on disk.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read.`);
  });
  const made = newDocument(file.name, { file: new File([bytes], file.name) }, { stamp });
  work.documents.push(made);
  return made;
}

// One file opens for reading, and several as the table. `notes` tell of files that were passed over.
export async function openFiles(files, notes = []) {
  const isForTable = files.length > 1 || work.screen === "table";
  const problems = new Set(notes);
  session.notice = null;
  for (const file of files) {
    try {
      const { id } = await documentOf(file);
      go(isForTable ? "table" : id);
    } catch (error) {
      problems.add(error.message);
    }
  }
  const [shown, rest] = [[...problems].slice(0, 3), problems.size - 3];
  if (shown.length) notify(shown.join(" ") + (rest > 0 ? ` ${counted(rest, "more file")} did not open.` : ""));
}

// A document that was refused when it was opened goes, unless something that was typed would go with it.
export function discardRefused(own) {
  const { text } = held(own).source;
  if (history.state?.from === "table" || held(own).row || own.title || own.query || (text && work.draft)) return false;
  if (text) work.draft = text;
  work.documents = work.documents.filter((one) => one !== own);
  release(own);
  retreat();
  return true;
}

export function removeDocuments(documents) {
  const removed = documents.map((own) => [own, work.documents.indexOf(own), held(own)]);
  work.documents = work.documents.filter((own) => !documents.includes(own));
  for (const own of documents) {
    held(own).rowRequest?.abort();
    release(own);
  }
  go(existing(work.screen), { replace: true });
  const run = () => {
    for (const [own, position, { source, row }] of removed) {
      work.documents.splice(position, 0, own);
      Object.assign(held(own), { source, row });
    }
    go("table");
  };
  const what = documents.length === 1 ? documents[0].name : counted(documents.length, "document");
  notify(`Removed ${what}.`, { isError: false, action: { label: "Undo", run } });
}
