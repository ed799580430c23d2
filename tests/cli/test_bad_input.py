import shlex

import pytest

from dicebook.publish import edition, rerun

FILES = {
    "broken.yml": "home: [12\nfox: 1",
    "list.yml": "- 1\n- 2",
    "twice.json": '{"home": 12, "Home": 13}',
    "flat.yml": "home: 12",
    "book.yml": "horsies: {scratches: 11}",
    "mixed.yml": "lanes: 3\nhorsies: {scratches: 1}",
    "misspelt.yml": "horsys: {scratches: 1}",
    "typo.csv": "game,winner\n1,numbat\n2,7",
    "text.ipynb": "not a notebook",
}


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("slove horsies", "Did you mean solve?"),
        ("solve horses", "Did you mean horsies?"),
        ("run fox-and-wombat", "Did you mean fox-and-numbat?"),
        ("solve fox", "Did you mean fox-and-numbat?"),
        ("solve horsies --lanes 3", "-p NAME VALUE"),
        ("solve horsies -f mixed.yml", "under its name"),
        ("solve horsies -f misspelt.yml", "Did you mean horsies?"),
        ("solve horsies -p fees 1,000,2,000", "Write 1000"),
        ("solve horsies -p dice 5d6 -p lanes 3", "the limit is"),
        ("solve shut-the-box -p tiles 17 -p dice 10d100 -p max_tiles 1", "the limit is"),
        ("sweep horsies scratches 0..2 -p scratched 7", "replaces"),
        ("sweep fox-and-numbat fox 0 1 -f flat.yml --csv flat.yml", "twice"),
        ("run text.ipynb", "is not a notebook"),
        ("run fox-and-numbat -p hme 12", "Did you mean home?"),
        ("run fox-and-numbat -p landing exakt", "Did you mean exact?"),
        ("run fox-and-numbat -p fox 9", "must start behind the numbat"),
        ("run fox-and-numbat -p fox_faces 5,7", "The die has no 7. Change fox_faces or die."),
        ("run fox-and-numbat -p home 12.5", "whole number from 1 to 1,000"),
        ("run fox-and-numbat -p home 1000000000", "whole number from 1 to 1,000"),
        ("run fox-and-numbat -p home 900 -p die d100", "at most 244 squares"),
        ("run fox-and-numbat -p fox_faces 5 6", "put quotes round a list"),
        ("solve horsies -p lanes=3", "with a space between"),
        ("solve horsies --parameters lanes=3", "with a space between"),
        ("solve horsies -f", "requires an argument"),
        ("build my-site", "Unexpected 'my-site'. Remove it"),
        ("sweep horsies lanes 3 --csv absent/s.csv", "in a folder that exists"),
        ("run fox-and-numbat -f absent.yml", "cannot be read"),
        ("run fox-and-numbat -f broken.yml", "line 2"),
        ("run fox-and-numbat -f list.yml", "must hold names and values"),
        ("run fox-and-numbat -f twice.json", "twice"),
        ("run fox-and-numbat --out flat.yml", "is in the way"),
        ("run horsies-published -p lanes 3", "takes no parameters"),
        ("run your-own-game -p squares 30", "does not fit 30 squares"),
        ("run class-results -p file typo.csv -p cells B:B=winners", "is not an outcome"),
        ("run class-results -p game horsies", "Give a file of results"),
        ("build -f flat.yml", "under its name"),
        ("build -f book.yml", "no horse to race"),
        ("solve horsies -p lanes 1,2,3", "11 horses (2 to 12), but lanes has 3"),
        ("solve horsies -p lanes 1..12", "add horses 1..12"),
        ("solve horsies -p dice d6xd6", "give dice 2d6 and combine product"),
        ("solve horsies -p dice d6-d6 -p combine difference", "taken away only from a total"),
        ("solve shut-the-box -p dice 2d6-d6", "No die may be taken away"),
        ("solve horsies -p dice 2d62d6", "dice such as 2d6, d4+d8 or 2d6-d6"),
        ("solve horsies -p dice d4xd6", "give dice d4+d6 and combine product"),
        ("solve horsies -p horses 1..12", "horses has 12 numbers, but lanes has 11"),
        ("solve horsies -p horses 1..10 -p lanes 3", "horses lacks 11, 12"),
        ("solve horsies -p horses 12..1 -p lanes 3", "rising order"),
        ("solve horsies -p horses 1..999999999", "up to 40 whole numbers"),
        ("solve horsies --preset classroom -p scratched 1", "has horse 1"),
        ("solve horsies -p dice 3d6 -p combine difference", "needs exactly two dice"),
        ("solve horsies -p dice d6 -p combine max", "needs at least two dice"),
        ("solve horsies -p dice 10d100 -p combine product", "over 40 horses"),
        ("solve horsies --preset shop -p players 45", "too few for 45 players"),
        ("solve horsies --preset shop -p players 40 -p lanes 30", "Seat fewer"),
        ("solve horsies --preset clasroom", "Did you mean classroom?"),
        ("run shut-the-box --preset shop", "Unknown preset 'shop'"),
        ("solve shut-the-box -p tiles 1,1,2,2", "give rows 2"),
        ("solve shut-the-box -p rows 2 -p goal digits", "goal digits reads one row"),
        ("solve shut-the-box --preset thai -p max_tiles 2", "max_tiles 2 cannot go"),
        ("solve shut-the-box --preset thai -p dice 5d20", "each die counts"),
        ("solve shut-the-box -p unlucky 13", "12 at most"),
        ("solve shut-the-box -p dice d4+d8", "all alike"),
        ("solve shut-the-box -p rows 2 -p tiles 13", "the limit is"),
        ("advise --preset thai --roll 7", "Give the face of each"),
        ("advise --preset two-rows -p tiles 3 --open 2,2", "write a back tile as in 9b"),
        ("solve horsies -p scratched 5,5", "repeats horse 5"),
        ("solve horsies -p scratched 13", "has horse 13"),
        ("solve horsies -p fees 1,2", "need 4 fees"),
        ("solve horsies -p players 12", "the deck holds 44"),
        ("solve horsies -p lanes 200", "the limit is"),
        ("solve shut-the-box -p tiles 1,2,2", "repeats 2"),
        ("solve shut-the-box -p tiles 21", "from 1 to 20"),
        ("solve shut-the-box -p tiles 20 -p dice 2d20", "the limit is"),
        ("advise --open 1,2,10 --roll 3", "no tile 10"),
        ("advise --open 1123 --roll 3", "repeated"),
        ("advise --open 123 --roll 13", "the total is 2 to 12"),
        ("advise --open 12 --roll 3 -p tiles 12", "ambiguous"),
        ("sweep fox-and-numbat home 1..999999999", "at most 1,000 values"),
        ("sweep fox-and-numbat home 13 5 --csv flat.yml", "short of home"),
        ("sweep fox-and-numbat home 13 --chart chart.docx", "png, svg, pdf"),
        ("check fox-and-numbat", "--count"),
        ("check fox-and-numbat typo.csv --count fox 1", "not both"),
        ("check fox-and-numbat --count fox 1 --skip A", "give the file too"),
        ("check horsies --count 7 -1", "whole number"),
        ("handout horsies --level easy", "Allowed: support, core, extension"),
        ("handout horsies --format odt", "Allowed: pdf, docx"),
        ("handout horsies --paper a5", "Allowed: a4, letter"),
    ],
)
def test_one_short_message_before_any_kernel_starts(dicebook, tmp_path, monkeypatch, command, said):
    for module in (rerun, edition):
        monkeypatch.setattr(module, "execute", lambda *_: pytest.fail("A kernel was started."))
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    status, out, err = dicebook(*shlex.split(command))
    assert (status, out, err.count("\n")) == (2, "", 1) and said in err
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == FILES


@pytest.mark.parametrize(
    ("command", "is_ignored"),
    [
        ("solve is-it-fair -p combine product -p throws 6", True),
        ("check is-it-fair -p Throws 6 --count first 5 --count second 3", True),
        ("sweep is-it-fair throws 1..3", True),
        ("sweep is-it-fair combine sum higher -p throws 6", False),
        ("solve is-it-fair --preset primes -p combine higher -p throws 6", False),
    ],
)
def test_a_parameter_that_plays_no_part_is_named(dicebook, command, is_ignored):
    ran = dicebook(*command.split())
    assert ran.status == 0 and ran.err.count("plays no part") == is_ignored


@pytest.mark.parametrize("name", ["con", "NUL.py", "com1.old"])
def test_a_name_that_windows_keeps_for_a_device_is_refused(dicebook, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    ran = dicebook("new", name)
    assert ran.status == 2 and "Windows keeps" in ran.err and not list(tmp_path.iterdir())


def test_help_about_one_game_lists_only_its_parameters(dicebook, craps_code, tmp_path):
    (tmp_path / "craps.py").write_text(craps_code, encoding="utf-8")
    for game, name in (("Pig", "pig"), (tmp_path / "craps.py", "craps")):
        said = dicebook("handout", game, "--help").out
        assert said.count("Parameters of") == 1 and f"Parameters of {name}" in said
    assert dicebook("handout", "--help").out.count("Parameters of") == 7
