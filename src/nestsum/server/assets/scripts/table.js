// Draws the table. A cell is made again only when what it shows has changed, so the focus stays where it is.
import { counted, element, focusOn, setChildren, setText } from "../../../render/assets/scripts/dom.js";
import { documentCell, removeButton, sentenceCell, tableColumns } from "./cells.js";
import { removeDocuments } from "./documents.js";
import { notify } from "./notice.js";
import { isFilled, missingQuestions, resumeRows, rowOf, tableIsPaused } from "./rows.js";
import { go } from "./screens.js";
import { byId, held, onSubmit, server, setValue, update, work } from "./state.js";

const headCells = new Map();

function cached(cells, key, content, make) {
  const old = cells.get(key);
  const shown = old && old.content === content ? old.shown : JSON.stringify(content);
  if (old && old.shown === shown) return Object.assign(old, { content }).node;
  cells.set(key, { content, shown, node: make() });
  return cells.get(key).node;
}

function headCell({ label, role, className }) {
  const remove = () => {
    const { questions } = work;
    update(work, { questions: questions.filter((one) => one !== label) });
    byId("question").focus();
    const run = () => update(work, { questions: [...new Set([...work.questions, label])] });
    notify(`Removed the column “${label}”.`, { isError: false, action: { label: "Undo", run } });
  };
  const content = element("div", { dir: "auto" }, label, className === "question" && removeButton(label, remove));
  return element("th", { scope: "col", className, "data-role": role }, content);
}

function actionsOf(own) {
  return {
    open(sentence) {
      held(own).wanted = sentence;
      go(own.id);
    },
    toggle: () => update(own, { isExpanded: !own.isExpanded }),
    remove() {
      removeDocuments([own]);
      if (work.documents.length) focusOn(byId("table-title"), { preventScroll: true });
    },
  };
}

function drawRow(own, columns) {
  const { node, cells } = (held(own).drawn ??= { node: element("tr", {}), cells: new Map() });
  const [row, actions, missing] = [rowOf(own), actionsOf(own), missingQuestions(own)];
  const stated = row && [row.title, row.authors, row.year, row.doi, row.warnings, row.error];
  const children = [cached(cells, "", stated, () => documentCell(own, row, actions))];
  if (row?.error) {
    const make = () => element("td", { className: "failure", dir: "auto" }, row.error);
    children.push(Object.assign(cached(cells, "error", row.error, make), { colSpan: columns.length }));
  } else {
    for (const column of columns) {
      const isPending = !row || (column.className === "question" && missing.includes(column.label));
      const content = isPending ? null : column.take(row);
      children.push(cached(cells, column.key, content, () => sentenceCell(own, column, content, actions)));
    }
  }
  const focused = node.contains(document.activeElement) && document.activeElement.id;
  setChildren(node, children);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  node.classList.toggle("expanded", Boolean(own.isExpanded));
  const more = node.querySelector(".more");
  more?.setAttribute("aria-expanded", Boolean(own.isExpanded));
  if (more) setText(more, own.isExpanded ? "Show less" : "Show all");
  return node;
}

export function drawTable() {
  if (work.screen !== "table") return;
  const columns = tableColumns(work.questions);
  const heads = [{ key: "", label: "Document" }, ...columns];
  setChildren(byId("columns"), heads.map((column) => cached(headCells, column.key, null, () => headCell(column))));
  setChildren(byId("rows"), work.documents.map((own) => drawRow(own, columns)));
  setValue(byId("question"), work.question);

  const [done, total] = [work.documents.filter(isFilled).length, work.documents.length];
  const progress = `${tableIsPaused() ? "Stopped" : "Reading"}: ${done} of ${total} done`;
  setText(byId("table-title"), counted(total, "document"));
  setText(byId("table-progress"), done < total ? progress : "Click a sentence to see it in its place.");
}

byId("question").addEventListener("input", ({ target }) => update(work, { question: target.value }));
onSubmit("ask", () => {
  const question = work.question.trim();
  if (!question) return byId("question").focus();
  if (server.columns.includes(question)) return notify(`The table already has a column ${question}. Word it as a question.`);
  if (work.questions.length >= server.mostQuestions) return notify(`A table takes at most ${server.mostQuestions} questions.`);
  update(work, { question: "", questions: [...new Set([...work.questions, question])] });
  resumeRows();
  const sheet = byId("sheet");
  const head = headCells.get(`ask-${question}`).node;
  sheet.scrollLeft = Math.max(head.offsetLeft + head.offsetWidth - sheet.clientWidth, 0);
});
byId("to-table").addEventListener("click", resumeRows);
byId("clear").addEventListener("click", () => removeDocuments([...work.documents]));
