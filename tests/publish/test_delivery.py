"""A delivery is all or nothing, and loses nothing of the user's."""

import errno
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook.errors import InputError
from dicebook.publish import delivery, exclusion
from dicebook.publish.delivery import deliver

MANIFEST = ".dicebook-job"
OLD = {"board.pdf": b"old board", "key.pdf": b"old key", "old/deep/card.pdf": b"old card"}
NEW = {"board.pdf": b"new board", "key.pdf": b"new key", "new/deep/plan.pdf": b"new plan"}


def contents(folder):
    return {name: (folder / name).read_bytes() for name in delivery.files_in(folder)}


def outputs(folder):
    return {name: content for name, content in contents(folder).items() if name != MANIFEST}


def snapshot(folder):
    return contents(folder), set(folder.rglob("*"))


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def deliver_as_version_1(files, folder):
    """As dicebook 0.1.0 did."""
    names = "".join(f"{name}\n" for name in sorted(files))
    delivery.write(folder, files | {MANIFEST: names.encode()})


@contextmanager
def renames_fail(when):
    """As on Windows, where a file that is open cannot be renamed or replaced."""
    replace, calls = Path.replace, count()

    def refusing(source, target):
        if when(next(calls), source, target):
            raise PermissionError(errno.EACCES, "The file is in use", str(source))
        return replace(source, target)

    with patch.object(Path, "replace", refusing):
        yield


def test_only_our_own_files_are_replaced_or_removed(tmp_path):
    deliver(OLD, tmp_path, "job")
    (tmp_path / "old/mine.txt").write_bytes(b"mine")
    assert deliver(NEW, tmp_path, "job") == []
    assert outputs(tmp_path) == NEW | {"old/mine.txt": b"mine"}
    assert not (tmp_path / "old/deep").exists()
    before = snapshot(tmp_path)
    for name in ("old/mine.txt", "old/mine.txt/page.html", "old"):
        with pytest.raises(InputError, match="in the way"):
            deliver(OLD | {name: b"ours"}, tmp_path, "job")
    assert snapshot(tmp_path) == before


def test_the_manifest_is_a_stored_format(tmp_path):
    deliver({"b/Zoë 1.pdf": b"2", "a.html": b"1"}, tmp_path, "job")
    one, two = sha256(b"1").hexdigest(), sha256(b"2").hexdigest()
    expected = f"# dicebook manifest 2\n{one}  a.html\n{two}  b/Zoë 1.pdf\n"
    assert (tmp_path / MANIFEST).read_bytes() == expected.encode()


def test_edits_are_kept_under_names_that_are_never_replaced(tmp_path):
    deliver(OLD, tmp_path, "job")
    delivery.write(tmp_path, {"key.pdf": b"first", "old/deep/card.pdf": b"my card"})
    notes = deliver(NEW, tmp_path, "job")
    assert notes[0].index(str(tmp_path / "key.pdf")) < notes[0].index(
        str(tmp_path / "key-edited.pdf")
    )
    (tmp_path / "key.pdf").write_bytes(b"second")
    deliver(NEW, tmp_path, "job")
    assert deliver({}, tmp_path, "job") == []
    assert outputs(tmp_path) == {
        "key-edited.pdf": b"first",
        "key-edited-2.pdf": b"second",
        "old/deep/card-edited.pdf": b"my card",
    }


def test_handout_keeps_an_edit_and_names_a_locked_file(dicebook, tmp_path):
    command = ("handout", "fox-and-numbat", "--out", tmp_path)
    key = tmp_path / "fox-and-numbat-answer-key.pdf"
    dicebook(*command)
    key.write_bytes(b"annotated")
    before = snapshot(tmp_path)
    with renames_fail(lambda _, *paths: key in paths):
        status, out, err = dicebook(*command, "--paper", "letter")
    assert (status, out, err.count("\n")) == (2, "", 1) and str(key) in err and "close it" in err
    assert snapshot(tmp_path) == before
    assert "answer-key-edited.pdf" in dicebook(*command).out


def test_a_version_1_folder_loses_nothing_and_gains_one_zip(tmp_path):
    pages = {f"{n}.html": b"old" for n in range(200)}
    deliver_as_version_1(pages | OLD | {"same.css": b"same"}, tmp_path / "old")
    (tmp_path / "old/key.pdf").write_bytes(b"mine")
    new = NEW | {"same.css": b"same"}
    (note,) = deliver(new, tmp_path / "old", "job")
    archive = tmp_path / "old/job-earlier.zip"
    assert "203 files" in note and str(archive) in note
    assert unzipped(archive) == pages | OLD | {"key.pdf": b"mine"}
    deliver(new, tmp_path / "fresh", "job")
    assert contents(tmp_path / "old") == contents(tmp_path / "fresh") | {
        archive.name: archive.read_bytes()
    }
    assert deliver(OLD, tmp_path / "old", "job") == [] and archive.exists()


def test_a_version_1_folder_that_would_not_change_needs_no_zip(tmp_path):
    deliver_as_version_1(OLD, tmp_path)
    assert deliver(OLD, tmp_path, "job") == [] and outputs(tmp_path) == OLD


def test_a_build_in_place_keeps_edits_and_gives_the_same_manifest(tmp_path):
    here, delivered = tmp_path / "here", tmp_path / "delivered"
    deliver(OLD, delivered, "job")
    deliver(OLD, here, "job")
    (here / "key.pdf").write_bytes(b"mine")
    assert len(delivery.keep_edits(here, "job")) == 1
    foreign = delivery.files_in(here) - delivery.written(here, "job")
    delivery.write(here, OLD)
    delivery.record(here, "job", delivery.files_in(here) - foreign)
    assert contents(here) == contents(delivered) | {"key-edited.pdf": b"mine"}


def test_a_manifest_saved_by_notepad_still_serves(tmp_path):
    deliver(OLD, tmp_path, "job")
    text = (tmp_path / MANIFEST).read_bytes()
    (tmp_path / MANIFEST).write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    assert deliver(NEW, tmp_path, "job") == [] and outputs(tmp_path) == NEW


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: b"",
        lambda text: text[:-30],
        lambda text: bytes(len(text)),
        lambda text: bytes(range(256)) + b"x" * 5000,
        lambda text: text.decode().encode("utf-16"),
        lambda text: text.replace(b"a", b"b"),
        lambda text: text + b"../outside.txt\n./key.pdf\nold\n.\n.dicebook-job\n.dicebook.lock\n",
    ],
)
def test_a_damaged_manifest_loses_nothing(tmp_path, damage):
    folder = tmp_path / "out"
    deliver(OLD, folder, "job")
    delivery.write(tmp_path, {"outside.txt": b"outside", "out/key.pdf": b"mine"})
    (folder / MANIFEST).write_bytes(damage((folder / MANIFEST).read_bytes()))
    try:
        deliver(NEW, folder, "job")
    except InputError as error:
        assert "no record of writing it" in str(error)
    assert {b"mine", b"outside"} <= set(contents(tmp_path).values())


@pytest.mark.parametrize("earlier", ["none", "version 1", "version 2"])
def test_a_failure_at_any_step_changes_nothing(tmp_path, earlier):
    if earlier == "version 1":
        deliver_as_version_1(OLD, tmp_path)
    if earlier == "version 2":
        deliver(OLD, tmp_path, "job")
        (tmp_path / "key.pdf").write_bytes(b"mine")
    before = snapshot(tmp_path)
    for step in count():
        try:
            with renames_fail(lambda call, *_, step=step: call == step):
                deliver(NEW, tmp_path, "job")
            break
        except InputError as error:
            assert "close it" in str(error) and ".dicebook.scratch" not in str(error)
            assert snapshot(tmp_path) == before
    assert step > len(NEW)


def test_a_full_disk_names_the_file_and_changes_nothing(tmp_path):
    deliver(OLD, tmp_path, "job")
    before = snapshot(tmp_path)
    write_bytes = Path.write_bytes

    def fills_up(path, content):
        if content == NEW["key.pdf"]:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    with (
        patch.object(Path, "write_bytes", fills_up),
        pytest.raises(InputError, match=r"key\.pdf: No space"),
    ):
        deliver(NEW, tmp_path, "job")
    assert snapshot(tmp_path) == before


DIES = f"""
import itertools, os, sys
from pathlib import Path
from dicebook.publish.delivery import deliver
replace, calls = Path.replace, itertools.count()
Path.replace = lambda *paths: os._exit(9) if next(calls) == int(sys.argv[2]) else replace(*paths)
deliver({NEW}, Path(sys.argv[1]), "job")
"""


def test_a_run_killed_at_any_step_leaves_no_mixture_and_no_lock(tmp_path):
    for step in count():
        folder = tmp_path / str(step)
        deliver(OLD, folder, "job")
        (folder / "key.pdf").write_bytes(b"mine")
        status = subprocess.run([sys.executable, "-c", DIES, folder, str(step)]).returncode
        if status == 0:
            break
        assert status == 9
        left = set(contents(folder).items())
        assert not (left & set(OLD.items()) and left & set(NEW.items()))
        deliver({"board.pdf": b"third"}, folder, "job")
        assert outputs(folder) == {"board.pdf": b"third", "key-edited.pdf": b"mine"}
    assert step > len(NEW)


RIVAL = """
import sys
from pathlib import Path
from dicebook.publish import delivery, exclusion
folder, mark = Path(sys.argv[1]), sys.argv[2]
print(flush=True)
input()
for turn in range(25):
    files = {f"{n}.pdf": f"{mark} {turn}".encode() for n in range(20)}
    delivery.check_room(folder, "job", files)
    assert delivery.deliver(files | {mark: b""}, folder, "job") == []
    with exclusion.locked(folder):
        assert len({(folder / name).read_bytes() for name in files}) == 1
"""


def test_deliveries_at_once_take_turns(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, tmp_path, m], **pipes) for m in "abc"]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        rival.stdin.write(b"go\n")
        rival.stdin.flush()
    for rival in rivals:
        rival.communicate()
    assert [rival.returncode for rival in rivals] == [0, 0, 0]
    assert set(outputs(tmp_path)) == delivery.written(tmp_path, "job")
    assert len(outputs(tmp_path)) == 21


def test_a_folder_that_stays_busy_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(exclusion, "PATIENCE", 0)
    with exclusion.locked(tmp_path), pytest.raises(InputError, match="Another dicebook"):
        deliver(NEW, tmp_path, "job")
    assert contents(tmp_path) == {}


NAMES = st.sampled_from(["a.pdf", "a-edited.pdf", "b.ipynb", "sub/c.svg", "job-earlier.zip"])
FILES = st.dictionaries(NAMES, st.sampled_from([b"1", b"2"]))
STEPS = st.one_of(
    st.tuples(st.just("deliver"), FILES, st.sets(st.integers(0, 12), max_size=3)),
    st.tuples(st.just("edit"), NAMES),
    st.tuples(st.just("cut the manifest"), st.integers(0, 300)),
)


def everything(folder):
    """What each file holds, and each file in a zip."""
    found = set(contents(folder).values())
    for path in folder.glob("*.zip"):
        if path.read_bytes().startswith(b"PK"):
            found |= set(unzipped(path).values())
    return found


@settings(max_examples=300)
@given(FILES, st.lists(STEPS, max_size=12))
def test_no_history_loses_the_users_bytes(first, steps):
    with TemporaryDirectory() as temporary:
        folder, theirs = Path(temporary), set()
        deliver_as_version_1(first, folder)
        for number, step in enumerate(steps):
            match step:
                case "edit", name:
                    delivery.write(folder, {name: f"edit {number}".encode()})
                    # They may have overwritten an edit of their own.
                    theirs = {found for found in everything(folder) if found.startswith(b"edit")}
                case "cut the manifest", length:
                    (folder / MANIFEST).write_bytes((folder / MANIFEST).read_bytes()[:length])
                case "deliver", files, failing:
                    before = contents(folder)
                    with suppress(InputError), renames_fail(lambda n, *_, f=failing: n in f):
                        deliver(files, folder, "job")
                        before = None
                    if before is None:
                        assert files.items() <= contents(folder).items()
                    elif len(failing) < 2:  # a second failure may spoil the rollback
                        assert contents(folder) == before
            assert theirs <= everything(folder)


@pytest.mark.parametrize(
    ("page", "figures", "address"),
    [
        ("my game.html", "my game_files", "my%20game_files"),
        ("notebooks/game.html", "downloads/game", "../downloads/game"),
    ],
)
def test_an_edited_page_keeps_its_own_figures(tmp_path, page, figures, address):
    def run(version):
        html = f"""<img src="{address}/odds.svg"><script src='{address}/odds.js'></script>
        <a href={address}/wins.csv>{version}</a><a href="https://example.org/odds.svg">"""
        names = (f"{figures}/{name}" for name in ("odds.svg", "odds.js", "wins.csv"))
        deliver({page: html.encode()} | dict.fromkeys(names, version.encode()), tmp_path, "job")

    def shown(name):
        html = (tmp_path / name).read_bytes()
        *local, outside = re.findall(r"""(?:src|href)=["']?([^"'>]+)""", html.decode("latin-1"))
        assert outside == "https://example.org/odds.svg"
        return [((tmp_path / name).parent / unquote(link)).read_bytes() for link in local]

    for version in ("first", "second"):
        run(version)
        with (tmp_path / page).open("ab") as file:
            file.write(b"Zo\xeb's note")
    run("third")
    kept = page.replace(".html", "-edited.html")
    assert shown(kept) == [b"first"] * 3 and (tmp_path / kept).read_bytes().endswith(b"\xeb's note")
    assert shown(page.replace(".html", "-edited-2.html")) == [b"second"] * 3
    assert shown(page) == [b"third"] * 3
