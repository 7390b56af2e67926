"""Plain text for scripts, and Markdown."""

from nestsum.render.escape import markdown_text, printable
from nestsum.render.grouping import locators, passages, shown_sentences
from nestsum.summary import Summary


def summary_text(summary: Summary, *, all_sentences: bool, hide_citations: bool) -> str:
    """One sentence a line, then its place and its role if it has them. Tabs separate the fields."""
    if summary.cite and not all_sentences:
        cited = summary.cited(shown_sentences(summary, hide_citations=hide_citations))
        return "\n".join(map(printable, cited.split("\n")))
    lines = []
    for sentence in shown_sentences(summary, all_sentences=all_sentences, hide_citations=hide_citations):
        fields = [] if sentence.source is None else [sentence.source]
        if all_sentences:
            mark = "*" if sentence.selected else "-"
            fields += [mark, str(sentence.index), str(sentence.rank), f"{sentence.score:.4f}"]
        fields.append(sentence.text)
        place = ", ".join(filter(None, [" › ".join(sentence.section), *locators(sentence)]))
        # The role has a field of its own, so the place keeps its field even when it is empty.
        if place or sentence.role:
            fields.append(place and f"[{place}]")
        if sentence.role:
            fields.append(sentence.role)
        lines.append("\t".join(map(printable, fields)))
    return "\n".join(lines)


def summary_markdown(summary: Summary, *, all_sentences: bool, hide_citations: bool) -> str:
    """The title, any query, and under each section's heading a list of its sentences."""
    name = summary.title or ("" if summary.id == "-" else summary.id)
    blocks = [f"# {markdown_text(name)}"] if name else []
    if summary.query:
        blocks.append(f"Query: {markdown_text(summary.query)}")
    sentences = shown_sentences(summary, all_sentences=all_sentences, hide_citations=hide_citations)
    for passage in passages(sentences):
        if passage.heading:
            blocks.append(f"## {markdown_text(passage.heading)}")
        items = []
        for sentence in passage.sentences:
            text = markdown_text(sentence.text)
            if all_sentences and sentence.selected:
                text = f"**{text}**"
            role = f"*{sentence.role.capitalize()}:* " if sentence.role else ""
            place = ", ".join(locators(sentence))
            items.append(f"- {role}{text}" + (place and f" {markdown_text(f'({place})')}"))
        blocks.append("\n".join(items))
    return "\n\n".join(blocks)
