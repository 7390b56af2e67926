"""The one Jinja2 environment, for pages and model cards. Import it late: plain text needs no templates."""

import base64
import hashlib
import posixpath
import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from nestsum.render.escape import markdown_text, printable
from nestsum.render.phrasing import counted
from nestsum.render.role_colours import ROLE_COLOURS
from nestsum.summary import locators

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@cache
def asset(*paths: str) -> Markup:
    """Style sheets, scripts or images of the package, joined, to stand in a page as they are."""
    return Markup("\n".join(files("nestsum").joinpath(path).read_text(encoding="utf-8") for path in paths))


@cache
def bundle(entry: str) -> Markup:
    """A JavaScript module after all that it imports, as one script: a page loads no other file.

    The modules then share one scope, so no two may use one name at their top level.
    """
    sources: dict[str, str] = {}

    def add(path: str) -> None:
        if path not in sources:
            source = str(asset(path))
            for imported in _IMPORT.findall(source):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(path), imported)))
            sources[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return Markup("\n".join(sources.values()))


def _shown(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


_ENVIRONMENT = Environment(
    loader=PackageLoader("nestsum", ""),
    autoescape=select_autoescape(["html", "svg"]),
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(asset=asset, role_colours=ROLE_COLOURS)
_ENVIRONMENT.filters.update(
    counted=counted,
    locators=locators,
    markdown=markdown_text,
    base64=lambda text: base64.b64encode(text.encode()).decode(),
    sha256=lambda text: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode(),
)


def fill(template: str, /, **values: object) -> str:
    """`template` is a path in the package, as "render/templates/page.html". No line break ends the result.

    Each value is put on one line, with control characters made visible. An HTML template also escapes it;
    in a Markdown template, the filter `markdown` does.
    """
    return _ENVIRONMENT.get_template(template).render(values)
