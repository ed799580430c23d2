from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dicebook.cli.advise import open_tiles
from dicebook.games.shut_the_box import Rules
from dicebook.teach import citation
from dicebook.words import decimal, exact, listing, literal, percent


def test_a_fraction_of_any_length_prints():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


def test_extreme_numbers_stay_truthful():
    assert percent(Fraction(1, 10**400)) == "1.0 × 10⁻³⁹⁸%"
    assert percent(1 - Fraction(1, 10**400)) == "over 99.9999%"
    assert [decimal(n) for n in (0, -0.004, 1234.567)] == ["0.00", "−0.0040", "1,234.57"]


def test_lists():
    lists = ([], [1], [1, 2, 3], range(1, 10))
    assert list(map(listing, lists)) == ["none", "1", "1, 2 and 3", "1 to 9"]


@given(st.text("ab <>&*_$`[]()#|\\\n!{}:", min_size=1).filter(str.strip))
def test_someone_elses_text_stays_text(text):
    _, inline, _ = MarkdownIt().use(dollarmath_plugin).parse(literal(text))
    assert [(t.type, t.content) for t in inline.children] == [("text", " ".join(text.split()))]


@pytest.mark.parametrize(
    ("tiles", "typed", "meant"),
    [
        (9, "12347", (1, 2, 3, 4, 7)),
        (9, "7 4 1", (1, 4, 7)),
        (9, "741", (1, 4, 7)),
        (12, "1210", (1, 2, 10)),
        (12, "[12]", (12,)),
        (12, "11", (11,)),
    ],
)
def test_open_tiles_as_typed(tiles, typed, meant):
    assert open_tiles(Rules(tiles=tiles), typed) == meant


def test_a_citation_has_an_address_only_if_one_is_configured(monkeypatch):
    monkeypatch.delenv(citation.SITE_URL, raising=False)
    page = "notebooks/horsies.html"
    assert "http" not in "".join(
        citation.cite("horsies", "Horsies", {"scratches": "2"}, citation.address(page))
    )
    monkeypatch.setenv(citation.SITE_URL, "https://example.org/dice")
    for text in citation.cite("horsies", "Horsies", {"scratches": "2"}, citation.address(page)):
        assert "https://example.org/dice/notebooks/horsies.html" in text and "scratches = 2" in text
