"""reStructuredText, notebooks, and the formats that are refused by name."""

import pytest
from office_builder import notebook, zipped
from outlines import headings, texts

from nestsum import InputError, read_bytes
from nestsum.reading.detection import detect

MANUAL = """\
Pump manual
===========

:Author: Ann Roe
:Date: 2024-03-03

.. toctree::

   how to start it

Use
~~~

Call :func:`~pump.start`, as :ref:`the guide <guide>` and :pep:`8` say. ::

   start()

.. warning:: Never run it dry.

.. versionadded:: 2.1
   It now stops itself.

.. py:function:: start(speed=3)

   Starts the pump at once.

.. include:: {secret}

.. csv-table::
   :file: {secret}

.. raw:: html
   :file: {secret}

.. [2] Nothing points to this note.
"""


def test_restructuredtext_with_sphinx_s_markup(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("The key is under the mat.")
    document = read_bytes(MANUAL.format(secret=secret).encode())
    assert (document.title, document.authors, document.year) == ("Pump manual", ("Ann Roe",), 2024)
    assert headings(document) == [(1, "Use")]
    assert texts(document) == [
        "Call start, as the guide and PEP 8 say.",
        "Never run it dry.",
        "It now stops itself.",
        "Starts the pump at once.",
    ]
    assert {"start(speed=3)", "Nothing points to this note."} <= {one.text for one in document.omitted}
    assert "under the mat" not in repr(document)
    assert "secret.txt" in document.warnings[0]


def test_a_notebook():
    outputs = [
        {"text": ["The mean is high.\n"]},
        {"data": {"text/markdown": "Use **rose** by 9%.", "image/png": "AA"}},
    ]
    data = notebook(
        {"cell_type": "raw", "source": ["---\n", "title: Water use\n", "date: 2024-05-01\n", "---"]},
        ["## Counts\n", "\n", "We read the meter\n", "each week."],
        {"cell_type": "code", "source": "# Sum it all up.\nprint(mean)", "outputs": outputs},
        "The café uses most.",
        authors=[{"name": "Ann Roe"}],
    )
    document = read_bytes(data)
    assert (document.title, document.authors, document.year) == ("Water use", ("Ann Roe",), 2024)
    assert headings(document) == [(1, "Counts")]
    assert texts(document) == ["We read the meter each week.", "Use rose by 9%.", "The café uses most."]
    code = [one.text for one in document.omitted if one.reason == "code"]
    assert code == ["# Sum it all up.\nprint(mean)", "The mean is high."]
    with pytest.raises(InputError, match="notebook is damaged"):
        read_bytes(data[:-9])


OLE = b"\xd0\xcf\x11\xe0"
ASCIIDOC = b"= Pumps\n:toc:\n\n== Use\n\nStart it. See `pump` and https://example.org[the **map**].\n"
REFUSED = [
    ("AsciiDoc", "a.adoc", b"Start the pump."),
    ("AsciiDoc", "README", ASCIIDOC),
    ("Org", "", b"#+TITLE: Pumps\n\n** Use\nStart it.\n"),
    ("MediaWiki", "", b"== Use ==\nStart the [[pump]].\n"),
    ("man page", "pump.1", b".TH PUMP 1\n.SH NAME\npump\n"),
    ("BibTeX", "", b"@book{roe,\n title = {Pumps}}"),
    ("CSV", "a.csv", b"plot,note\n1,It leaks.\n"),
    ("DocBook", "a.xml", b'<?xml version="1.0"?><book><para>Start it.</para></book>'),
    (r"\.msg", "", OLE + "__substg1.0_".encode("utf-16-le")),
    (r"\.ppt", "", OLE + "PowerPoint Document".encode("utf-16-le")),
    (
        r"\.odp",
        "",
        zipped({"mimetype": "application/vnd.oasis.opendocument.presentation", "content.xml": ""}),
    ),
    ("Pages", "", zipped({"Index/Document.iwa": ""})),
]


@pytest.mark.parametrize(("format", "name", "data"), REFUSED, ids=[format for format, _, _ in REFUSED])
def test_a_format_that_is_not_read_is_named(format, name, data):
    with pytest.raises(InputError, match=f"{format}[^:]*: .+"):
        read_bytes(data, name=name)


@pytest.mark.parametrize(
    ("format", "name", "data"),
    [
        ("plain text", "a.txt", ASCIIDOC),
        ("plain text", "a.txt", MANUAL.encode()),
        ("Markdown", "", b"# Writing\n\nAsciiDoc is so:\n\n```\n" + ASCIIDOC + b"```\n"),
        ("HTML", "example.org", b"<!doctype html><p>Start it."),
    ],
)
def test_a_likeness_is_not_enough(format, name, data):
    assert detect(data, name).name == format
