
const TYPING_PAUSE_MS = 400;
const EXTENSIONS = { html: "html", markdown: "md", text: "txt", json: "json" };
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const limit = Number(main.dataset.limit);

// `shown` is the request behind the view, and `pending` the one under way.
// `length` is null until the reader sets one.
const state = { token: "", shown: null, view: null, length: null, pending: null, afterUnlock: null };

function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
  if (message) byId("error").scrollIntoView({ block: "center" });
}

async function call(path, options = {}) {
  const headers = { ...options.headers, ...(state.token && { Authorization: `Bearer ${state.token}` }) };
  const response = await fetch(path, { ...options, headers }).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("The server does not answer. Check that nestsum serve is still running.");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    byId("unlock").hidden = false;
    byId("token").select();
    byId("token").focus();
    const message = state.token ? "That token is wrong. Ask whoever started the server." : "";
    throw Object.assign(new Error(message), { name: "Locked" });
  }
  const { id, error } = await response.json().catch(() => ({}));
  if (!error) throw new Error(`The server answered ${response.status} ${response.statusText}. Try again.`);
  throw new Error(id ? error : error[0].toUpperCase() + error.slice(1));
}

function ask(fields, signal) {
  const send = (body, headers) => call("v1/summarize", { method: "POST", body, headers, signal });
  // A form would turn each line break into two characters, and so shift the offsets.
  if (!fields.file) return send(JSON.stringify(fields), { "Content-Type": "application/json" });
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return send(form);
}

function setPending(pending) {
  state.pending = pending;
  byId("progress").hidden = !pending;
  main.setAttribute("aria-busy", Boolean(pending));
}

// `source` is {file} or {text}. If it fails, what was on the screen stays.
async function summarize(source) {
  const isNew = source !== state.shown?.source;
  const options = { model: byId("model").value, query: isNew ? "" : byId("query").value };
  const pending = Object.assign(new AbortController(), { source });
  state.pending?.abort();
  setPending(pending);
  byId("status").textContent = "Summarizing";
  try {
    const response = await ask({ ...source, ...options, format: "html" }, pending.signal);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    state.shown = { source, options };
    show(page, isNew);
  } catch (error) {
    if (error.name === "AbortError") return;
    if (error.name === "Locked") state.afterUnlock = () => summarize(source);
    if (!isNew) byId("model").value = state.shown.options.model;
    byId("status").textContent = "";
    showError(error.message);
  } finally {
    if (state.pending === pending) setPending(null);
  }
}

function show(page, isNew) {
  const root = page.querySelector(".nestsum");
  const position = scrollY;
  const focused = controls().indexOf(document.activeElement);
  root.querySelector(".ns-actions").append(byId("download").content.cloneNode(true));
  state.view?.remove();
  byId("result").append(root);
  showError("");
  setReading(true);
  state.view = new ReadingView(root);
  document.title = `${page.title} · nestsum`;
  if (isNew) {
    state.length = null;
    byId("query").value = "";
    Object.assign(root.querySelector("h1"), { tabIndex: -1 }).focus();
  } else if (state.length) {
    state.view.setLength(state.length);
  }
  if (!isNew) controls()[focused]?.focus();
  scrollTo(0, isNew ? 0 : position);
  byId("status").textContent = `The summary has ${counted(state.view.length, "sentence")}`;
}

function controls() {
  return [...document.querySelectorAll(".ns-controls :is(input, button, summary)")];
}

function setReading(isReading) {
  byId("start").hidden = isReading;
  byId("query").hidden = byId("another").hidden = !isReading;
}

function startOver() {
  state.pending?.abort();
  state.view?.remove();
  state.shown = state.view = null;
  document.title = "nestsum";
  showError("");
  setReading(false);
  byId("choose").focus();
}

async function openFiles(files) {
  const [file] = files;
  if (files.length > 1) return showError(`That was ${files.length} files. Give one at a time.`);
  if (file.size > limit) return showError(`${file.name} is over the limit of ${byId("limit").textContent}.`);
  // A copy, so that a new query still works after the file has changed on disk.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return showError(`${file.name} cannot be read. If it is a folder, give one file from it.`);
  await summarize({ file: new File([bytes], file.name) });
}

function steer() {
  const { source, options } = state.shown ?? {};
  const isSame = options?.query === byId("query").value && options.model === byId("model").value;
  if (state.pending) summarize(state.pending.source);
  else if (source && !isSame) summarize(source);
}

async function download(format) {
  const { source, options } = state.shown;
  try {
    const response = await ask({ ...source, ...options, sentences: state.view.length, format });
    const stem = source.file ? `${source.file.name.replace(/\.[^.]*$/, "")}-` : "";
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: `${stem}summary.${EXTENSIONS[format]}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showError(error.message);
  }
}

async function listModels() {
  try {
    const { models } = await (await call("v1/models")).json();
    byId("model").replaceChildren(...models.map((name) => new Option(name, name)));
    byId("model-label").hidden = false;
    byId("unlock").hidden = true;
    showError("");
    state.afterUnlock?.();
    state.afterUnlock = null;
  } catch (error) {
    showError(error.message);
  }
}

function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

function closeMenu() {
  const menu = document.querySelector(".ns-actions details[open]");
  if (menu?.contains(document.activeElement)) menu.firstElementChild.focus();
  menu?.removeAttribute("open");
}

let typing;
byId("query").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(steer, TYPING_PAUSE_MS);
});
onSubmit("steering", () => {
  clearTimeout(typing);
  steer();
});
onSubmit("paste", () => summarize({ text: byId("text").value }));
onSubmit("unlock", () => {
  state.token = byId("token").value.trim();
  listModels();
});
byId("model").addEventListener("change", steer);
byId("another").addEventListener("click", startOver);
byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  const files = [...target.files];
  target.value = "";
  if (files.length) await openFiles(files);
});
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("paste").requestSubmit();
});
main.addEventListener("length", () => (state.length = state.view.length));
addEventListener("click", ({ target }) => {
  if (target.matches(".ns-actions details button")) download(target.value);
  if (!target.matches(".ns-actions summary")) closeMenu();
});
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.documentElement.classList.toggle("dragging", type === "dragover");
    if (type === "drop" && event.dataTransfer.files.length) openFiles([...event.dataTransfer.files]);
  });
}
addEventListener("paste", (event) => {
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text/plain");
  if (state.view || event.target.matches("input")) return;
  // A word processor puts a picture of the text on the clipboard too.
  if (files.length && !text) {
    openFiles([...files]);
  } else if (text && event.target !== byId("text")) {
    byId("text").value = text;
    summarize({ text });
  }
});

byId("limit").textContent = `${limit / 1e6} MB`;
listModels();
