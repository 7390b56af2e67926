import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.reading.markup.notation import displayed_tex, tex_to_text


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"x_1^2 + y_{ij}", "x1² + y_ij"),
        (r"\frac{a+b}{2}", "(a+b)/2"),
        (r"\frac12", "1/2"),
        (r"\mathrm{d}\Omega \to \infty", "dΩ → ∞"),
        (r"20^\circ", "20°"),
        (r"e^{-kt}", "e^(-kt)"),
        (r"\log n", "log n"),
        (r"\sqrt{a+b}", "√(a+b)"),
        (r"\bar{x} \not= 5\,\mu g", "x\u0304 ≠ 5 μg"),
    ],
)
def test_tex_as_text(tex, text):
    assert tex_to_text(tex) == text


@pytest.mark.parametrize(
    ("tex", "stop"), [(r"a=b\,.\label{x}", "."), (r"a=b\,", ""), (r"\left\{a\right.", "")]
)
def test_the_punctuation_that_ends_a_formula(tex, stop):
    assert displayed_tex(tex).replace(" ", "").removeprefix("a=b").removeprefix("{a") == stop


@given(st.lists(st.sampled_from(["{", "}", "^", "_", r"\frac", r"\alpha", "x", "2", " ", "$"])).map("".join))
def test_no_tex_syntax_is_left_however_unbalanced(tex):
    assert not set(tex_to_text(tex)) & set("{}\\$")
