// All that the app knows. Events change it through update(), and the page is then drawn from it.
import { viewState } from "../../../render/assets/scripts/view.js";

export const byId = (id) => document.getElementById(id);
export const server = JSON.parse(document.querySelector("main").dataset.server);

// The reader's work. It outlives a reload.
export const work = {
  documents: [],
  screen: "start", // Or "table", or a document's id.
  places: {}, // By screen: the scroll, and the id of what had the focus.
  draft: "",
  question: "",
  questions: [],
  hasTable: false,
  model: "", // The table's, and a new document's.
  showsPages: matchMedia("(min-width: 70rem)").matches,
};

// What belongs to this load of the page alone.
export const session = { models: [], token: "", isLocked: false, notice: null, isTyping: false };

// By document id, what is large or can be fetched again: its source, view, table row, and requests under way.
const holdings = new Map();
const drawers = [];

export function randomId() {
  return `d${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
}

// `source` is {file} or {text}.
export function newDocument(name, source, fields = {}) {
  const { model, showsPages } = work;
  const made = { id: randomId(), name, query: "", model, byChapter: false, showsPages, ...viewState(), ...fields };
  held(made).source = source;
  return made;
}

export function held({ id }) {
  if (!holdings.has(id)) holdings.set(id, {});
  return holdings.get(id);
}

export function release({ id }) {
  holdings.delete(id);
}

export function currentDocument() {
  return work.documents.find(({ id }) => id === work.screen);
}

export function onUpdate(...draws) {
  drawers.push(...draws);
}

let [isDrawing, isStale] = [false, false];

export function update(target = {}, changes = {}) {
  Object.assign(target, changes);
  isStale = true;
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isStale) {
      isStale = false;
      for (const draw of drawers) draw();
    }
  } finally {
    isDrawing = false;
  }
}

// Setting a field to the value that it has would move the caret, and end a composition.
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
