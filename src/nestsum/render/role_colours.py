"""The colour of each role, the same in a highlighted PDF and in the app."""

from nestsum.summary import Role

ROLE_COLOURS: dict[Role | None, str] = {
    "aim": "#9fd3ff",
    "method": "#d9c7f5",
    "finding": "#a8e6a1",
    "conclusion": "#ffc680",
    "limitation": "#ffb0bd",
    None: "#fff08a",
}
"""Light enough for black text to be read through them."""
