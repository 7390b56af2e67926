// Requests to the server. One that meets a locked or a busy server waits, and is sent again.
import { capitalized } from "../../../render/assets/scripts/dom.js";
import { notify } from "./notice.js";
import { byId, onSubmit, session, update } from "./state.js";

const waitingForToken = [];

async function call(path, options = {}) {
  for (;;) {
    const { token } = session;
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(path, { ...options, headers }).catch((error) => {
      if (error.name === "AbortError") throw error;
      throw new Error("The server does not answer. Check that nestsum serve is still running.");
    });
    if (response.ok) return response;
    if (response.status === 401) {
      if (token === session.token) await unlocked();
    } else if (response.status === 503 && response.headers.has("Retry-After")) {
      await new Promise((resume) => setTimeout(resume, 1000 * (Number(response.headers.get("Retry-After")) || 5)));
    } else {
      throw await refusal(response);
    }
  }
}

async function refusal(response) {
  const { id, error } = await response.json().catch(() => ({}));
  if (!error) return new Error(`The server answered ${response.status} ${response.statusText}. Try again.`);
  return Object.assign(new Error(id ? error : capitalized(error)), { isFinal: [413, 422].includes(response.status) });
}

function unlocked() {
  if (session.token) notify("That token is wrong. Ask whoever started the server.");
  update(session, { isLocked: true });
  byId("token").select();
  byId("token").focus();
  return new Promise((resume) => waitingForToken.push(resume));
}

export function postJson(route, values, signal) {
  const headers = { "Content-Type": "application/json" };
  return call(`v1/${route}`, { method: "POST", body: JSON.stringify(values), headers, signal });
}

// Fields that are null are left out, and a list repeats its field.
export function postDocument(route, { file, text }, fields, signal) {
  // A form would turn each line break into two characters, and so shift the offsets.
  if (!file) return postJson(route, { text, ...fields }, signal);
  const body = new FormData();
  body.append("file", file);
  for (const [name, value] of Object.entries(fields)) for (const one of [value ?? []].flat()) body.append(name, one);
  return call(`v1/${route}`, { method: "POST", body, signal });
}

export async function listModels() {
  const { models, purposes } = await (await call("v1/models")).json();
  return models.map((name) => ({ name, purpose: purposes[name] }));
}

export function drawLock() {
  byId("unlock").hidden = !session.isLocked;
}

onSubmit("unlock", () => {
  update(session, { token: byId("token").value.trim(), isLocked: false, notice: null });
  for (const resume of waitingForToken.splice(0)) resume();
});
