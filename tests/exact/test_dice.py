"""Dice, against a list of every throw."""

from collections import Counter
from itertools import product
from math import comb, factorial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import dice
from dicebook.errors import InputError

ALL_THREE = [dice.totals, dice.hands, dice.throws]

plain = st.integers(1, 4).map(lambda sides: (str(sides), range(1, sides + 1)))
own = st.lists(st.integers(-3, 11), min_size=1, max_size=4).map(
    lambda faces: ("{" + ",".join(map(str, faces)) + "}", faces)
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), plain | own), min_size=1, max_size=3))
def test_each_answer_counts_every_throw_and_is_sorted(kinds):
    text = "+".join(f"{count}d{written}" for count, (written, _) in kinds)
    every = list(product(*(faces for count, (_, faces) in kinds for _ in range(count))))
    for ask, seen in zip(ALL_THREE, [sum, lambda throw: tuple(sorted(throw)), tuple], strict=True):
        assert type(ask(text)) is dict
        assert list(ask(text).items()) == sorted(Counter(map(seen, every)).items())


@pytest.mark.parametrize("minus", ["-", "−", " – "])
def test_a_die_is_taken_away(minus):
    # 7 less a face is as likely as that face.
    assert dice.totals(f"2d6{minus}d6") == {n - 7: ways for n, ways in dice.totals("3d6").items()}
    mixed = f"d{{1,-2}}{minus}2d{{-1,3}} d2"  # the space is a plus sign, from a page's address
    for ask in (*ALL_THREE, dice.faces, lambda text: dice.roll(text, Random(1))):
        assert ask(mixed) == ask("d{1,-2}+2d{1,-3}+d2")


def test_many_dice_are_counted_without_listing_their_throws():
    tenzi = dice.hands("10d6")
    assert (len(tenzi), sum(tenzi.values())) == (comb(15, 5), 6**10)
    assert tenzi[1, 1, 1, 1, 1, 2, 3, 4, 5, 6] == factorial(10) // factorial(5)
    assert dice.hands("+".join(["d6"] * 10)) == tenzi
    assert dice.totals("100d{0,1000000}")[50_000_000] == comb(100, 50)


def test_no_dice_have_one_way_to_fall():
    assert [ask("0d6") for ask in ALL_THREE] == [{0: 1}, {(): 1}, {(): 1}]


def test_case_and_spaces_do_not_matter():
    assert dice.throws(" 2 D 4 + D{ +1 , - 2, −3 } ") == dice.throws("2d4+d{1,-2,-3}")


def test_faces_may_be_words():
    assert dice.hands("3d{L,C,R,dot,dot,dot}")["L", "dot", "dot"] == 3 * 3 * 3
    assert list(dice.hands("2d{worm,10,2}"))[:3] == [(2, 2), (2, 10), (2, "worm")]
    assert list(dice.throws("d{go back,1}")) == [(1,), ("go back",)]
    with pytest.raises(InputError, match=r"'L' is not a number\. Use dice\.hands"):
        dice.totals("d6+3d{L,C,R}")


@pytest.mark.parametrize("ask", ALL_THREE)
def test_changing_an_answer_does_not_spoil_the_next(ask):
    ask("2d6").clear()
    assert sum(ask("2d6").values()) == 36


@pytest.mark.parametrize("ask", ALL_THREE)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a die is missing"),
        ("2d6+", "a die is missing"),
        ("2d6+1", "'1' is a number, not a die"),
        ("-1d6", "cannot be negative"),
        ("2d6 3", "'2d6 3' is not a number of dice"),
        ("d6-", "a die is missing"),
        ("d6--d4", "a die is missing"),
        ("d6-d{H,T}", "cannot be taken away"),
        ("d0", "at least one face"),
        ("d{}", "at least one face"),
        ("d{1,2", "braces"),
        ("d{1,,2}", "comma"),
        ("d{1.5,2}", "'1.5' is not a whole number"),
        ("d{1 2 3}", "commas between"),
        (6, "as text"),
        ([1, 2], "as text"),
    ],
)
def test_bad_notation_gets_its_cause_and_examples(ask, text, cause):
    with pytest.raises(InputError, match=f'{cause}.*like "2d6"'):
        ask(text)


@pytest.mark.parametrize(
    ("ask", "text", "remedy"),
    [
        (dice.throws, "10d6", "dice.hands.*dice.totals"),
        (dice.hands, "100d6", "dice.totals"),
        (dice.hands, "1000d3", "dice.totals"),
        (dice.hands, "10d6+10d20", "dice.totals"),
        (dice.totals, "1000d1000", "fewer dice"),
        (dice.totals, "9" * 5000 + "d6", "up to 1,000 dice"),
        (dice.throws, "d" + "9" * 30, "up to 1,000,000 sides"),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else value.__name__,
)
def test_too_much_is_refused_with_a_remedy(ask, text, remedy):
    with pytest.raises(InputError, match=remedy):
        ask(text)


def test_a_seed_rolls_what_it_always_has():
    """Games in links are replayed from their seeds."""
    assert dice.roll("d4+2d6", Random(1)) == [1, 6, 5]
