// Brings the reader's work back after a reload. Where that cannot be done, the browser asks before it leaves.
import { notify } from "./notice.js";
import { rememberPlace } from "./screens.js";
import { held, work } from "./state.js";
import { openVault } from "./vault.js";

const PAUSE_MS = 300;
// By key, the value that the vault holds.
const inVault = new Map();
let [vault, keepingTimer, writing] = [null, null, Promise.resolve()];

function wantedInVault() {
  const entries = work.documents.flatMap((own) => [[own.id, held(own).source], [`${own.id}-row`, held(own).row]]);
  return new Map(entries.filter(([, value]) => value));
}

async function writeVault() {
  const wanted = wantedInVault();
  for (const key of inVault.keys()) {
    if (!wanted.has(key)) await vault.delete(key).then(() => inVault.delete(key));
  }
  for (const [key, value] of wanted) {
    if (inVault.get(key) === value) continue;
    await vault.put(key, value.file ?? new Blob([JSON.stringify(value)]));
    inVault.set(key, value);
  }
}

function writeWork() {
  try {
    sessionStorage.work = JSON.stringify(work);
    vault?.touch();
    return true;
  } catch {
    return false;
  }
}

export function keepWork() {
  // A new document is stored at once. Nothing else is lost by waiting, as leaving the page writes it.
  const isNew = work.documents.some(({ id }) => !inVault.has(id));
  keepingTimer ??= setTimeout(
    () => {
      keepingTimer = null;
      writeWork();
      if (vault) writing = writing.then(writeVault).catch(() => (vault = null));
    },
    isNew ? 0 : PAUSE_MS,
  );
}

async function restoreDocument(own) {
  const [source, row] = await Promise.all([own.id, `${own.id}-row`].map((key) => vault?.get(key).catch(() => null)));
  if (!source) return false;
  held(own).source = own.stamp ? { file: new File([source], own.name) } : JSON.parse(await source.text());
  inVault.set(own.id, held(own).source);
  if (row) inVault.set(`${own.id}-row`, (held(own).row = JSON.parse(await row.text())));
  return true;
}

export async function restoreWork() {
  let saved = { documents: [] };
  try {
    saved = JSON.parse(sessionStorage.work ?? null) ?? saved;
    Object.assign(work, saved, { documents: [] });
    vault = await openVault();
  } catch {
    vault = null;
  }
  const [restored, lost] = [[], []];
  for (const own of saved.documents) ((await restoreDocument(own)) ? restored : lost).push(own);
  work.documents.unshift(...restored);
  if (lost.length) notify(`This browser did not keep ${lost.map(({ name }) => name).join(", ")}. Open it again.`);

  addEventListener("beforeunload", (event) => {
    rememberPlace();
    const isKept = writeWork() && work.documents.every(({ id }) => inVault.has(id));
    if (!isKept && (work.documents.length || work.draft)) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    rememberPlace();
    writeWork();
  });
}
