"""Writes small PDFs for tests: `simple_pdf` for a plain document, `Pdf` to set a page by hand."""

import ctypes
import re
from functools import cache
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

WIDTH, HEIGHT, MARGIN = 612, 792, 72
FONTS = {
    "roman": "Times-Roman",
    "bold": "Times-Bold",
    "italic": "Times-Italic",
    "sans": "Helvetica",
    "sans-bold": "Helvetica-Bold",
    "mono": "Courier",
}


@cache
def _glyph_widths(font):
    document = pypdfium2.PdfDocument.new()
    handle = pdfium.FPDFText_LoadStandardFont(document, FONTS[font].encode())
    width, widths = ctypes.c_float(), {}
    for character in bytes(range(32, 256)).decode("cp1252", "ignore"):
        pdfium.FPDFFont_GetGlyphWidth(handle, ord(character), 1, width)
        widths[character] = width.value
    pdfium.FPDFFont_Close(handle)
    document.close()
    return widths


def measure(text, font="roman", size=10):
    return size * sum(_glyph_widths(font)[character] for character in text)


def prose(count, start=0):
    """Distinct sentences, by their number."""
    things = ["pump", "seal", "valve", "gauge", "drain", "filter", "motor"]
    deeds = ["was checked by the night crew", "failed in the storm", "ran for a week", "came from the depot"]
    places = ["harbour", "market", "old bridge", "ferry ramp", "lower square"]
    return [
        f"The {things[n % 7]} in bay {n} near the {places[n % 5]} {deeds[n % 4]} and is in the log."
        for n in range(start, start + count)
    ]


def _string(text):
    return f"<{text.encode('cp1252').hex()}>"


class Pdf:
    """Text flows down the columns and on to new pages. `y` is measured from the top of the page."""

    def __init__(self, columns=1, justify=False, rotate=0):
        self.pages, self.bookmarks, self.forms = [], [], []
        self.fonts, self.catalog, self.extras = {}, "", []
        self.justify, self.rotate = justify, rotate
        self.set_columns(columns)
        self.new_page()

    def set_columns(self, columns):
        """Go on in this many columns, from the present height."""
        self.columns, self.column = columns, 0
        self.width = (WIDTH - 2 * MARGIN - 18 * (columns - 1)) / columns
        self.top = self.y = getattr(self, "y", MARGIN)

    def new_page(self):
        self.pages.append([])
        self.column, self.top, self.y = 0, MARGIN, MARGIN
        self.bottom = HEIGHT - MARGIN

    def new_column(self):
        if self.column + 1 == self.columns:
            self.new_page()
        else:
            self.column, self.y = self.column + 1, self.top

    @property
    def left(self):
        return MARGIN + self.column * (self.width + 18)

    def put(self, text, x, y, font="roman", size=10, *, page=-1, spacing=0, angle=0, state=""):
        """Set text at a place, and give the x where it ends. The size is in the matrix, as in many files.

        `state` is PDF operators that apply to it alone, such as a colour.
        """
        matrix = f"0 {size} {-size} 0" if angle else f"{size} 0 0 {size}"
        self.pages[page].append(
            f"q {state} BT /{font} 1 Tf {spacing / size:.4f} Tw {matrix} {x:.2f} {HEIGHT - y:.2f} Tm "
            f"{_string(text)} Tj ET Q"
        )
        return x + measure(text, font, size) + spacing * text.count(" ")

    def extra(self, entries="", stream=None):
        """Add a dictionary or a stream, and give what stands for a reference to it."""
        if stream is None:
            self.extras.append(f"<< {entries} >>")
        else:
            self.extras.append(f"<< {entries} /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        return f"@{len(self.extras)}@"

    def unicode_map(self, characters):
        """The entry of a font that says which text each code stands for."""
        pairs = "".join(
            f"<{code:02x}> <{text.encode('utf-16-be').hex()}>\n" for code, text in characters.items()
        )
        cmap = "1 begincodespacerange <00> <ff> endcodespacerange "
        cmap += f"{len(characters)} beginbfchar\n{pairs}endbfchar"
        return f"/ToUnicode {self.extra(stream=f'begincmap {cmap} endcmap')}"

    def show(self, codes, x, y, font, size=10):
        """Set bytes in one of `fonts`."""
        self.pages[-1].append(f"BT /{font} {size} Tf {x:.2f} {HEIGHT - y:.2f} Td <{codes.hex()}> Tj ET")

    def box(self, x, y, width, height, *, filled=False):
        paint = "0.9 g {} re f" if filled else "{} re S"
        self.pages[-1].append(f"q {paint.format(f'{x} {HEIGHT - y - height} {width} {height}')} Q")

    def image(self, x=0, y=0, width=WIDTH, height=HEIGHT):
        self.pages[-1].append(
            f"q {width} 0 0 {height} {x} {HEIGHT - y - height} cm "
            "BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffff00> EI Q"
        )

    def cropped_page(self, other, x, y, width, height):
        """Place another document's first page as a figure, of which only this area shows."""
        self.forms.append(("\n".join(other.pages[0]), f"{x} {HEIGHT - y - height} {x + width} {HEIGHT - y}"))
        self.pages[-1].append(f"/form{len(self.forms) - 1} Do")

    def line(self, text, font="roman", size=10, *, indent=0, spacing=0):
        """One line of the flow. Text between carets is a superscript, and between stars bold."""
        if self.y + 1.2 * size > self.bottom:
            self.new_column()
        self.y += 1.2 * size
        x = self.left + indent
        for raised, part in enumerate(text.split("^")):
            for bold, piece in enumerate(part.split("*")):
                if piece and raised % 2:
                    x = self.put(piece, x, self.y - 0.35 * size, font, 0.65 * size)
                elif piece:
                    x = self.put(piece, x, self.y, "bold" if bold % 2 else font, size, spacing=spacing)

    def paragraph(self, text, font="roman", size=10, *, indent=0, hang=0, after=8):
        lines = [""]
        for word in text.split():
            room = self.width - (indent if len(lines) == 1 else hang)
            if lines[-1] and measure(f"{lines[-1]} {word}", font, size) > room:
                lines.append(word)
            else:
                lines[-1] = f"{lines[-1]} {word}".strip()
        for number, line in enumerate(lines, 1):
            shift = indent if number == 1 else hang
            slack = self.width - shift - measure(line, font, size)
            spacing = slack / max(line.count(" "), 1) if self.justify and number < len(lines) else 0
            self.line(line, font, size, indent=shift, spacing=spacing)
        self.y += after

    def heading(self, text, font="bold", size=13, *, bookmark=None):
        """`bookmark` is the level at which the heading also stands in the bookmarks."""
        if self.y + 60 > self.bottom:
            self.new_column()
        self.y += 8
        if bookmark:
            self.bookmarks.append((bookmark, text, len(self.pages) - 1))
        self.paragraph(text, font, size, after=4)

    def _outline(self, root):
        """The objects of the bookmark tree, numbered from `root`."""
        entries = [["/Type /Outlines"]]
        children, stack = {0: []}, [(0, 0)]
        for index, (level, text, page) in enumerate(self.bookmarks, 1):
            stack = [entry for entry in stack if entry[0] < level]
            parent = stack[-1][1]
            entries.append(
                [f"/Title {_string(text)} /Parent {root + parent} 0 R /Dest [{3 + 2 * page} 0 R /Fit]"]
            )
            children.setdefault(parent, []).append(index)
            stack.append((level, index))
        for parent, family in children.items():
            if family:
                entries[parent].append(f"/First {root + family[0]} 0 R /Last {root + family[-1]} 0 R")
            for one, following in pairwise(family):
                entries[one].append(f"/Next {root + following} 0 R")
        return [f"<< {' '.join(entry)} >>" for entry in entries]

    def save(self, sheet=None):
        """`sheet` is each page's boxes and rotation, as entries of its dictionary."""
        fonts = " ".join(
            f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
            for key, name in FONTS.items()
        )
        fonts += "".join(f" /{key} << /Type /Font {entries} >>" for key, entries in self.fonts.items())
        count = len(self.pages)
        kids = " ".join(f"{3 + 2 * page} 0 R" for page in range(count))
        outline = self._outline(3 + 2 * count)
        forms = " ".join(f"/form{n} {3 + 2 * count + len(outline) + n} 0 R" for n in range(len(self.forms)))
        resources = f"/Resources << /Font << {fonts} >> /XObject << {forms} >> >>"
        objects = [
            f"<< /Type /Catalog /Pages 2 0 R /Outlines {3 + 2 * count} 0 R {self.catalog}>>",
            f"<< /Type /Pages /Kids [{kids}] /Count {count} {resources} >>",
        ]
        # A rotated page holds its content turned the other way, so that it shows upright.
        size, turn = f"{WIDTH} {HEIGHT}", ""
        if self.rotate:
            size, turn = f"{HEIGHT} {WIDTH}", f"0 1 -1 0 {HEIGHT} 0 cm\n"
        sheet = sheet or f"/MediaBox [0 0 {size}] /Rotate {self.rotate}"
        for page in self.pages:
            stream = turn + "\n".join(page)
            objects.append(f"<< /Type /Page /Parent 2 0 R {sheet} /Contents {len(objects) + 2} 0 R >>")
            objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
        objects += outline
        for stream, box in self.forms:
            form = f"/Subtype /Form /BBox [{box}] {resources} /Length {len(stream)}"
            objects.append(f"<< {form} >>\nstream\n{stream}\nendstream")
        objects = [
            re.sub(r"@(\d+)@", lambda n: f"{len(objects) + int(n[1])} 0 R", one)
            for one in objects + self.extras
        ]
        parts, offsets, offset = ["%PDF-1.4\n"], [], 9
        for number, content in enumerate(objects, 1):
            offsets.append(f"{offset:010} 00000 n \n")
            parts.append(f"{number} 0 obj\n{content}\nendobj\n")
            offset += len(parts[-1])
        parts.append(f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(offsets)}")
        parts.append(f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{offset}\n%%EOF\n")
        return "".join(parts).encode("ascii")


def simple_pdf(title, sections, *, columns=1):
    """A PDF of (heading, paragraphs) or (heading, paragraphs, level) sections. Text is Windows-1252."""
    pdf = Pdf()
    if title:
        pdf.paragraph(title, "bold", 20, after=12)
    pdf.set_columns(columns)
    for heading, paragraphs, *level in sections:
        if heading:
            pdf.heading(heading, size={1: 14, 2: 12}.get(level[0] if level else 1, 10))
        for paragraph in paragraphs:
            pdf.paragraph(paragraph)
    return pdf.save()
