import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.chapters.pages import PAGES, Board
from dicebook.games import horsies, shut_the_box
from dicebook.games.kinds import spell
from dicebook.games.listed import GAMES

KINDS = [*(game.rules for game in GAMES.values()), *PAGES.values()]
FIELDS = [(kind, name) for kind in KINDS for name in kind.names()]

anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("0123456789d,[] :.-²+", max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize(("kind", "name"), FIELDS)
@given(value=anything)
def test_any_value_is_refused_clearly_or_survives_being_spelt(kind, name, value):
    try:
        rules = kind(**{name: value})
    except ValueError as error:
        assert error.field in kind.names() and "\n" not in str(error)
    else:
        assert kind.read(rules.changed()) == rules


@pytest.mark.parametrize("kind", KINDS)
def test_the_values_in_force_can_be_given_back(kind):
    values = kind().in_force()
    assert (
        kind.read({name.upper(): spell(value) for name, value in values.items()}).in_force()
        == values
    )


@pytest.mark.parametrize(
    "jumps",
    [
        "3:22,27:1",
        "3->22; 27->1",
        "3-22 27-1",
        {"3": 22, 27: "1"},
        [[27, 1], [3, 22]],
        ["3:22", "27:1"],
    ],
)
def test_jumps_as_people_write_them(jumps):
    assert Board(squares=30, jumps=jumps).jumps == ((3, 22), (27, 1))


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("D8 + d4", "d4+d8"),
        ("d4 d8", "d4+d8"),
        ("d6+d6", "2d6"),
        ("d6,d4,1d6", "d4+2d6"),
        ("2 d6", "2d6"),
    ],
)
def test_dice_as_people_write_them(typed, dice):
    assert horsies.Rules(dice=typed, lanes=2, scratches=0).dice == dice


def test_a_range_is_a_list_wherever_one_is_taken():
    race = horsies.Rules(horses="1 .. 12", lanes=["1..6", "6..1"], scratched="[5..7]", fees="3..1")
    assert (race.lane[1], race.lane[7], race.scratched, race.fees) == (1, 6, (5, 6, 7), (3, 2, 1))
    assert shut_the_box.Rules(tiles="2..4,9", unlucky="6..8").box == (2, 3, 4, 9)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_preset_is_its_values_and_the_others_win(game):
    for name, preset in game.rules.named_presets.items():
        rules = game.rules.read({"Preset": name.upper()})
        assert rules == game.rules(**preset.values) and rules.preset() == name
        usual = {key.upper(): getattr(game.rules(), key) for key in preset.values}
        assert game.rules.read(usual | {"preset": name}) == game.rules()


def in_numpy(value):
    if isinstance(value, tuple):
        return [in_numpy(part) for part in value]
    return np.int64(value) if isinstance(value, int) else value


@pytest.mark.parametrize(("kind", "name"), FIELDS)
def test_numpys_integers_are_whole_numbers(kind, name):
    default = getattr(kind(), name)
    assert repr(kind(**{name: in_numpy(default)})) == repr(kind())
    if isinstance(default, tuple):
        assert repr(kind(**{name: np.array(default, dtype=np.int16)})) == repr(kind())
