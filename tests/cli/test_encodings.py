"""Output stays readable where it is not UTF-8, as when Windows prints to a file or a pipe."""

import json
import signal
import sys
from io import BytesIO, TextIOWrapper

import pytest

from dicebook import cli
from dicebook.cli import output

ENCODINGS = ["cp1252", "cp437", "ascii"]


@pytest.fixture
def printed(monkeypatch):
    """What a function prints, on either stream, in some encoding."""

    def run(encoding, function, *args):
        stream = TextIOWrapper(BytesIO(), encoding, newline="\n", write_through=True)
        with monkeypatch.context() as patched:
            patched.setattr(sys, "stdout", stream)
            patched.setattr(sys, "stderr", stream)
            patched.setattr(signal, "signal", lambda *_: None)
            function(*args)
        return stream.buffer.getvalue().decode(encoding)

    return run


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("−0.66…", "utf-8", "−0.66…"),
        ("−0.66…", "cp1252", "-0.66…"),
        ("−0.66…", "cp437", "-0.66..."),
        ("2 × 10¹⁴ m²", "cp1252", "2 × 10^14 m²"),
        ("2 × 10¹⁴ m²", "utf-8", "2 × 10^14 m²"),
        ("2 × 10⁻¹²", "ascii", "2 * 10^-12"),
        ("Zoë and Dvořák", "cp1252", "Zoë and Dvorák"),
        ("“Zoë”", "ascii", '"Zoe"'),
        ("a ≤ 狐", "ascii", "a <= Hu"),
        ("bad \udcff.csv", "utf-8", "bad .csv"),
    ],
)
def test_only_what_the_encoding_lacks_is_changed(printed, text, encoding, expected):
    assert printed(encoding, output.say, text) == f"{expected}\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_answers_and_errors_use_stand_ins(printed, encoding):
    answer = printed("utf-8", cli.main, ["solve", "horsies"])
    assert "−" in answer
    assert printed(encoding, cli.main, ["solve", "horsies"]) == answer.replace("−", "-")
    assert "Unknown game '-1'" in printed(encoding, cli.main, ["solve", "−1"])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_help_uses_stand_ins(printed, encoding):
    for command in ([], *([name] for name in cli.dicebook.commands)):
        text = printed("utf-8", cli.main, [*command, "--help"])
        assert text.startswith("Usage")
        plain = printed(encoding, cli.main, [*command, "--help"])
        assert f"{plain}\n" == printed(encoding, output.say, text)


def test_columns_stay_in_line(printed):
    table = printed("ascii", output.print_table, ["a", "b"], [["1…", "x"], ["22", "y"]])
    assert table.splitlines() == ["a     b", "1...  x", "22    y"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_json_is_exact(printed, tmp_path, encoding):
    sheet = tmp_path / "class.csv"
    sheet.write_text("Group,Numbat,Fox\nZoë − 狐,7,3\nB,6,4\n", encoding="utf-8")
    command = ["check", "fox-and-numbat", str(sheet), "--skip", "Zoë − 狐", "--json"]
    text = printed(encoding, cli.main, command)
    assert text == printed("utf-8", cli.main, command)
    assert "Zoë − 狐" in str(json.loads(text))
