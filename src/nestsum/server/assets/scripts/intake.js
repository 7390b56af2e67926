// The ways in: the paste box, the file dialogs, dropping, and pasting anywhere.
import { counted } from "../../../render/assets/scripts/dom.js";
import { openFiles, openText } from "./documents.js";
import { notify } from "./notice.js";
import { byId, onSubmit, server, setValue, update, work } from "./state.js";

export function drawStart() {
  setValue(byId("text"), work.draft);
}

// A folder also holds what is no document, such as pictures.
function openFolder(inside, loose = []) {
  const visible = inside.filter(({ name }) => !/^(\.|~\$)/.test(name));
  const wanted = visible.filter(({ name }) => server.suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)));
  const others = visible.length - wanted.length;
  const notes = others ? [`Passed over ${counted(others, "file")} of other kinds.`] : [];
  wanted.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  if (loose.length || wanted.length) openFiles([...loose, ...wanted], notes);
  else notify("That folder holds no document that nestsum reads.");
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return files;
    for (const child of entries) files.push(...(await filesUnder(child)));
  }
}

async function openDropped({ items }) {
  const [folders, loose] = [[], []];
  for (const item of [...items].filter(({ kind }) => kind === "file")) {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) folders.push(entry);
    else loose.push(item.getAsFile());
  }
  if (!folders.length) return openFiles(loose);
  const inside = await Promise.all(folders.map(filesUnder)).catch(() => notify("That folder cannot be read."));
  if (inside) openFolder(inside.flat(), loose);
}

byId("text").addEventListener("input", ({ target }) => update(work, { draft: target.value }));
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("paste").requestSubmit();
});
onSubmit("paste", () => {
  if (work.draft.trim()) openText(work.draft);
  else notify("The text is empty: give it at least one sentence");
});

for (const [input, open] of [["file", openFiles], ["folder", openFolder]]) {
  for (const button of document.querySelectorAll(`[data-opens=${input}]`)) {
    button.addEventListener("click", () => byId(input).click());
  }
  byId(input).addEventListener("change", ({ target }) => {
    const files = [...target.files];
    target.value = "";
    if (files.length) open(files);
  });
}

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.documentElement.classList.toggle("dragging", type === "dragover");
    if (type === "drop") openDropped(event.dataTransfer);
  });
}

addEventListener("paste", (event) => {
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  // A word processor puts a picture of the text on the clipboard too.
  if (files.length && !text) return void openFiles([...files]);
  if (!text.trim() || work.screen !== "start" || event.target.matches("input, textarea")) return;
  event.preventDefault();
  if (!work.draft.trim()) return openText(text);
  update(work, { draft: `${work.draft.trimEnd()}\n\n${text}` });
  byId("text").focus();
  byId("text").scrollTop = byId("text").scrollHeight;
});
