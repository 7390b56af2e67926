"""The one Jinja2 environment, for pages and model cards. Import it late: plain text needs no templates."""

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from nestsum.render.escape import markdown_text, printable
from nestsum.render.wording import counted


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
_ENVIRONMENT.filters.update(counted=counted, markdown=markdown_text)


def fill(template: str, /, **values: object) -> str:
    """`template` is a path in the package, as "render/templates/page.html". No line break ends the result.

    Each value is put on one line, with control characters made visible. An HTML template also escapes it;
    in a Markdown template, the filter `markdown` does.
    """
    return _ENVIRONMENT.get_template(template).render(values)
