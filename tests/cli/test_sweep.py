"""A sweep that goes wrong loses neither the old file nor its finished rows."""

import errno
import os
from pathlib import Path

import pytest

from dicebook.errors import InputError
from dicebook.games.fox_and_numbat import FoxAndNumbat

SWEEP = ("sweep", "fox-and-numbat", "home", "11..14")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fail_at_home(monkeypatch, home, error):
    solve = FoxAndNumbat.solve

    def failing(game):
        if game.home == home:
            raise error
        return solve(game)

    monkeypatch.setattr(FoxAndNumbat, "solve", failing)


@pytest.mark.parametrize(("option", "name"), [("--csv", "old.csv"), ("--chart", "old.svg")])
def test_a_full_disk_keeps_the_old_file_and_names_it(dicebook, tmp_path, monkeypatch, option, name):
    (tmp_path / name).write_bytes(b"old")
    write_bytes = Path.write_bytes

    def fills_up(path, content):
        write_bytes(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fills_up)
    status, out, err = dicebook(*SWEEP, option, tmp_path / name)
    assert (status, err.count("\n")) == (2, 1) and ".dicebook" not in err
    assert str(tmp_path / name) in err and "No space left on device" in err
    assert "66.18%" in out and contents(tmp_path) == {name: b"old"}


def test_a_file_that_excel_holds_is_refused_before_solving(dicebook, tmp_path, monkeypatch):
    (tmp_path / "old.csv").write_bytes(b"old")

    def held(path, *_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patched:
        patched.setattr(Path, "open", held)
        status, out, err = dicebook(*SWEEP, "--csv", tmp_path / "old.csv")
    assert (status, out) == (2, "") and "old.csv" in err and "close it" in err


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(KeyboardInterrupt(), 130, "Stopped."), (InputError("Too big."), 2, "Too big.")],
)
def test_a_stopped_sweep_shows_its_rows(dicebook, tmp_path, monkeypatch, error, status, said):
    (tmp_path / "old.csv").write_bytes(b"old")
    finished = dicebook("sweep", "fox-and-numbat", "home", 11, 12).out
    fail_at_home(monkeypatch, 13, error)
    ran = dicebook(*SWEEP, "--csv", tmp_path / "old.csv")
    assert (ran.status, ran.out) == (status, finished)
    assert "2 of 4 rows" in ran.err and said in ran.err
    assert contents(tmp_path) == {"old.csv": b"old"}


def test_a_sweep_stopped_in_its_first_row_prints_no_table(dicebook, monkeypatch):
    fail_at_home(monkeypatch, 11, KeyboardInterrupt())
    assert dicebook(*SWEEP)[:2] == (130, "")


@pytest.mark.skipif(os.name == "nt", reason="needs links and Unix permissions")
def test_a_replaced_file_keeps_its_link_and_permissions(dicebook, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    dicebook(*SWEEP, "--csv", link)
    assert link.is_symlink() and real.read_bytes().startswith(b"home,")
    assert real.stat().st_mode & 0o777 == 0o600


CLASS = b"Group,Numbat,Fox\r\nA,7,3\r\n"
OLD_SWEEP = b"home,numbat,mean,numbat_exact,mean_exact\r\n11,0.25,inf, 1/4,inf\r\n12,1,,1,\r\n"


def visible(folder):
    return {name: content for name, content in contents(folder).items() if name[0] != "."}


@pytest.mark.parametrize(
    ("option", "name", "old"),
    [
        ("--csv", "results.csv", CLASS),
        ("--csv", "results.csv", OLD_SWEEP),  # from a release that kept no record
        ("--csv", "results.csv", b"\xff\xfe\x00"),
        ("--csv", "results.csv", OLD_SWEEP + b"our class,0.7,,,\r\n"),
        ("--csv", "results.csv", OLD_SWEEP.replace(b"0.25", b"0.3")),
        ("--csv", "results.csv", OLD_SWEEP.replace(b"\r\n", b",notes\r\n")),
        ("--chart", "results.svg", b"<svg>a pupil's drawing</svg>"),
    ],
)
def test_any_other_file_is_kept(dicebook, tmp_path, option, name, old):
    (tmp_path / name).write_bytes(old)
    kept = name.replace(".", "-earlier.")
    ran = dicebook(*SWEEP, option, tmp_path / name)
    assert ran.status == 0 and f"as {kept}" in ran.err
    first = visible(tmp_path)
    assert first[kept] == old != first[name]
    assert "Kept" not in dicebook(*SWEEP, 15, option, tmp_path / name).err
    second = visible(tmp_path)
    assert second.keys() == {name, kept} and second[kept] == old and second[name] != first[name]


def test_an_edited_sweep_is_kept(dicebook, tmp_path):
    path = tmp_path / "sweep.csv"
    dicebook(*SWEEP, "--csv", path)
    path.write_bytes(edited := path.read_bytes().replace(b"home", b"Home square"))
    assert "sweep-edited.csv" in dicebook(*SWEEP, "--csv", path).err
    assert visible(tmp_path)["sweep-edited.csv"] == edited
