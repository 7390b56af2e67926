// Documents in this browser's storage, so that a reload loses nothing. They are encrypted with a key that
// only this tab has, so none can be read once the tab is gone.
import { randomId } from "./state.js";

const PREFIX = "nestsum-";
// A closed tab can be reopened, with its key. After this long, what it left is deleted.
const KEPT_MS = 7 * 24 * 3600 * 1000;
const CIPHER = "AES-GCM";

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

function deleteAbandoned() {
  for (const name of Object.keys(localStorage)) {
    if (!name.startsWith(PREFIX) || Date.now() - Number(localStorage[name]) < KEPT_MS) continue;
    indexedDB.deleteDatabase(name);
    localStorage.removeItem(name);
  }
}

// Throws where the browser allows no storage or, over plain HTTP from another machine, no encryption.
export async function openVault() {
  const fresh = { name: PREFIX + randomId(), secret: [...crypto.getRandomValues(new Uint8Array(32))] };
  const { name, secret } = JSON.parse((sessionStorage.vault ??= JSON.stringify(fresh)));
  const key = await crypto.subtle.importKey("raw", new Uint8Array(secret), CIPHER, false, ["encrypt", "decrypt"]);
  const touch = () => (localStorage[name] = Date.now());
  touch();
  deleteAbandoned();
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("sealed");
  const database = await settled(opening);
  const store = (mode) => database.transaction("sealed", mode).objectStore("sealed");
  return {
    touch,
    async put(id, blob) {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const sealed = await crypto.subtle.encrypt({ name: CIPHER, iv }, key, await blob.arrayBuffer());
      await settled(store("readwrite").put({ iv, sealed }, id).transaction);
    },
    async get(id) {
      const { iv, sealed } = (await settled(store("readonly").get(id))) ?? {};
      return sealed && new Blob([await crypto.subtle.decrypt({ name: CIPHER, iv }, key, sealed)]);
    },
    delete: (id) => settled(store("readwrite").delete(id).transaction),
  };
}
