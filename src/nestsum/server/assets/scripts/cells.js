// The markup of the table's rows.
import { capitalized, element } from "../../../render/assets/scripts/dom.js";
import { server } from "./state.js";

// Each has a key, a label, and the sentences that it takes from a row.
export function tableColumns(questions) {
  return [
    ...questions.map((label) => ({ key: `ask-${label}`, label, className: "question", take: (row) => row.answers[label] })),
    { key: "summary", label: "Summary", take: (row) => row.summary },
    ...server.roles.map((role) => ({ key: role, label: capitalized(role), role, take: (row) => row.roles[role] })),
    { key: "abstract", label: "Authors’ abstract", className: "abstract", take: (row) => row.abstract },
  ];
}

export function removeButton(what, onclick) {
  return element("button", { type: "button", className: "remove", "aria-label": `Remove ${what}`, onclick }, "×");
}

function placeOf({ page, speaker, time, section }) {
  const clock = time >= 0 && new Date(time * 1000).toISOString().slice(time < 3600 ? 14 : 11, 19).replace(/^0/, "");
  return [page && `p. ${page}`, speaker, clock].filter(Boolean).join(", ") || section.at(-1) || "";
}

// `actions` has open(sentence), toggle() and remove().
export function documentCell(own, row, actions) {
  const line = (className, text) => text && element("p", { className, dir: "auto" }, text);
  const title = element("button", { id: `${own.id}-title`, type: "button", className: "title", dir: "auto" });
  title.append(element("span", {}, row?.title || own.name));
  title.onclick = () => actions.open();
  const more = element("button", { id: `${own.id}-more`, type: "button", className: "more", onclick: actions.toggle });
  return element(
    "th",
    { scope: "row" },
    element("div", { className: "heading" }, title, removeButton(own.name, actions.remove)),
    line("authors", row?.authors?.join(", ")),
    line("", [row?.year, row?.doi, row?.title && own.name].filter(Boolean).join(" · ")),
    line("warning", row?.warnings?.length && `Note: ${row.warnings.join("; ")}`),
    row && !row.error && more,
  );
}

export function sentenceCell(own, { key, label, role, className }, content, actions) {
  const cell = element("td", { className, "data-label": label, "data-role": role });
  if (!content) {
    cell.classList.add("pending");
  } else if (!content.length) {
    const none = element("span", { className: "none", "aria-hidden": true }, "–");
    cell.append(none, element("span", { className: "unseen" }, "None found"));
  } else if (key === "abstract") {
    cell.append(...content.map((paragraph) => element("p", { className: "words", dir: "auto" }, paragraph.join(" "))));
  } else {
    const id = ({ index }) => `${own.id}-${key.replace(/\s/g, "_")}-${index}`;
    const rest = content.length > 1 && element("span", { className: "rest" }, ` · and ${content.length - 1} more`);
    const best = content.reduce((one, other) => (other.rank < one.rank ? other : one));
    cell.append(
      ...content.map((sentence) =>
        element(
          "button",
          { id: id(sentence), type: "button", className: sentence === best ? "sentence best" : "sentence", onclick: () => actions.open(sentence) },
          element("span", { className: "words", dir: "auto" }, sentence.text),
          element("small", {}, placeOf(sentence), sentence === best && rest),
        ),
      ),
    );
  }
  return cell;
}
