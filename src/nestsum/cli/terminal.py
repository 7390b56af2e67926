"""A summary laid out for a terminal. Only this path pays for importing Rich."""

from rich.console import Console
from rich.text import Text

from nestsum.cli import console
from nestsum.language.words import count_words
from nestsum.render.escape import printable
from nestsum.render.grouping import locators, passages, shown_sentences
from nestsum.render.phrasing import counted
from nestsum.summary import Summary, SummarySentence

_WIDEST = 100


def show_summary(summary: Summary, *, all_sentences: bool = False, hide_citations: bool = False) -> None:
    screen = Console(highlight=False, markup=False, emoji=False)
    plain = not screen.encoding.startswith("utf")
    width = min(screen.width, _WIDEST)
    lines: list[Text] = []

    def add(text: Text, opening: Text | None = None) -> None:
        opening = opening or Text()
        for number, line in enumerate(text.wrap(screen, max(width - opening.cell_len, 10))):
            line.rstrip()
            lines.append(Text.assemble(" " * opening.cell_len if number else opening, line))

    name = "" if summary.id == "-" else summary.id
    if summary.title or name:
        add(Text(printable(summary.title or name), "bold"))
    add(Text(printable(_sizes(summary, name if summary.title else "")), "dim"))

    sentences = shown_sentences(summary, all_sentences=all_sentences, hide_citations=hide_citations)
    digits = len(str(len(summary.all_sentences)))
    for passage in passages(sentences):
        lines.append(Text())
        if passage.heading:
            heading = passage.heading.replace("›", ">") if plain else passage.heading
            add(Text(printable(heading), "bold cyan"))
        for sentence in passage.sentences:
            opening = Text((("  * " if plain else "  • ") if sentence.selected else "    "), "cyan")
            if all_sentences:
                opening = Text.assemble((f"{sentence.index:>{digits}} {sentence.score:.2f}", "dim"), opening)
            add(_sentence(sentence), opening)

    with screen.capture() as capture:
        screen.print(Text("\n").join(lines), soft_wrap=True, end="")
    console.result(capture.get())


def _sentence(sentence: SummarySentence) -> Text:
    text = Text()
    if sentence.role:
        text.append(f"{sentence.role.capitalize()}: ", "magenta" if sentence.selected else "dim")
    text.append(printable(sentence.text), "" if sentence.selected else "dim")
    if place := ", ".join(locators(sentence)):
        # Without its space, a page is never wrapped apart from its number.
        text.append(f" ({printable(place).replace('p. ', 'p.', 1 if sentence.page else 0)})", "dim")
    return text


def _sizes(summary: Summary, name: str) -> str:
    sizes = (
        f"{len(summary.sentences):,} of {counted(len(summary.all_sentences), 'sentence')}, "
        f"{counted(count_words(summary.text), 'word')}, model {summary.model}"
    )
    return f"{name}: {sizes}" if name else sizes
