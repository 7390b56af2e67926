// Downloads. Each is what the screen shows, and its name tells the query.
import { element } from "../../../render/assets/scripts/dom.js";
import { postDocument } from "./api.js";
import { notify } from "./notice.js";
import { mounted } from "./reading.js";
import { tableFile } from "./rows.js";
import { byId, held } from "./state.js";

const EXTENSIONS = { pdf: "pdf", html: "html", markdown: "md", text: "txt", json: "json" };
const LONGEST_QUERY_IN_A_NAME = 50;

function summaryFile(format) {
  const { own, fetched, view } = mounted;
  const { source } = held(own);
  const words = (fetched.options.query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
  const parts = [
    source.file?.name.replace(/\.[^.]*$/, ""),
    format === "pdf" ? "highlighted" : fetched.options.per_section ? "digest" : "summary",
    ...view.roles,
    [...words].slice(0, LONGEST_QUERY_IN_A_NAME).join(""),
  ];
  const fields = { ...fetched.options, top: view.chosen.length || null, ...(format !== "pdf" && { format }) };
  // What a filter leaves is no run of the ranks. Kept sentences rank first, and a sentence's id ends in its index.
  if (view.roles.length) fields.keep = view.chosen.toSorted((a, b) => a.rank - b.rank).map(({ node }) => Number(node.id.slice(1)));
  const name = `${parts.filter(Boolean).join("-")}.${EXTENSIONS[format]}`;
  return [name, postDocument(format === "pdf" ? "highlight" : "summarize", source, fields)];
}

async function save(menu, [name, request]) {
  menu.setAttribute("aria-busy", true);
  try {
    const href = URL.createObjectURL(await (await request).blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    notify(error.message);
  } finally {
    menu.removeAttribute("aria-busy");
  }
}

function closeMenu() {
  const menu = document.querySelector(".menu[open]");
  if (menu?.contains(document.activeElement)) menu.firstElementChild.focus();
  menu?.removeAttribute("open");
}

export function offerDownloads() {
  addEventListener("click", ({ target }) => {
    const menu = target.closest(".menu");
    if (menu && target.value) save(menu, (menu === byId("export") ? tableFile : summaryFile)(target.value));
    if (!target.closest(".menu summary")) closeMenu();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
}
