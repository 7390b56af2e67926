// The list of chosen sentences, and the same as text to copy.
import { capitalized, element, setChildren } from "./dom.js";

export function readSentence(node) {
  const { rank, words, role, where, page, place } = node.dataset;
  return {
    node,
    rank: Number(rank),
    words: Number(words),
    role,
    where,
    page: Number(page),
    place: place ?? node.closest("[data-place]").dataset.place,
    text: node.textContent,
    isMarked: Boolean(node.firstElementChild),
  };
}

function passages(sentences) {
  const found = [];
  for (const sentence of sentences) {
    if (sentence.place !== found.at(-1)?.place) {
      const heading = sentence.place || (found.length ? "(no heading)" : "");
      found.push({ place: sentence.place, heading, sentences: [] });
    }
    found.at(-1).sentences.push(sentence);
  }
  return found;
}

function summaryItem({ node, text, role, where }) {
  const label = role && element("b", { className: "ns-role" }, capitalized(role));
  return element(
    "li",
    { "data-role": role },
    element("a", { id: `${node.id}-link`, href: `#${node.id}`, dir: "auto" }, text),
    " ",
    element("small", {}, label, " ", where),
  );
}

export function drawSummary(list, chosen) {
  const blocks = passages(chosen).flatMap(({ heading, sentences }) => {
    const items = element("ul", {}, ...sentences.map(summaryItem));
    return heading ? [element("h3", { dir: "auto" }, heading), items] : [items];
  });
  setChildren(list, blocks);
}

export function summaryText(title, query, chosen) {
  const blocks = passages(chosen).map(({ heading, sentences }) => {
    const lines = sentences.map(
      ({ role, text, where }) => `- ${role ? `${capitalized(role)}: ` : ""}${text}${where ? ` (${where})` : ""}`,
    );
    return [heading, ...lines].filter(Boolean).join("\n");
  });
  return [[title, query && `Query: ${query}`].filter(Boolean).join("\n"), ...blocks].filter(Boolean).join("\n\n");
}

export async function copyText(button, text) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP from another machine there is no navigator.clipboard.
    const field = element("textarea", { value: text });
    button.after(field);
    field.select();
    isCopied = document.execCommand("copy");
    field.remove();
    button.focus();
  }
  button.textContent = isCopied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}
