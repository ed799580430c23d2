"""What a run leaves behind: when it succeeds, fails or is stopped."""

import os
import re
import signal
import subprocess
import sys
import time
from functools import partial
from tempfile import gettempdir

import nbformat
import papermill
import psutil
import pytest
from bs4 import BeautifulSoup

from dicebook.publish import assets, delivery
from dicebook.publish.edition import Edition


def notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    cells[0].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def contents(folder):
    return {name: (folder / name).read_bytes() for name in delivery.files_in(folder)}


def test_a_failed_cell_names_the_notebook_and_keeps_the_last_output(dicebook, tmp_path):
    mine = notebook(tmp_path / "my {game}.ipynb", "n = 1", "print(f'<b>{6 // n}')")
    assert dicebook("run", mine, "-p", "N", 2, "--out", tmp_path / "out").status == 0
    good = contents(tmp_path / "out")
    assert b"&lt;b&gt;3" in good["my {game}.html"]
    status, _, err = dicebook("run", mine, "-p", "n", 0, "--out", tmp_path / "out")
    assert status == 1 and "my {game}.ipynb failed" in err and "ZeroDivisionError" in err
    assert contents(tmp_path / "out") == good
    assert "in the way" in dicebook("run", mine, "--out", tmp_path).err


def test_a_readers_page_holds_its_pictures_and_its_text_as_jupyter_shows_it(dicebook, tmp_path):
    v4 = nbformat.v4
    cells = [
        v4.new_markdown_cell(
            "# Mine & yours\n\n% of {games}`won` is $p^2$.\n\n### A level skipped"
        ),
        v4.new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2]);"),
    ]
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert dicebook("run", tmp_path / "mine.ipynb", "--out", tmp_path / "out").status == 0
    page = BeautifulSoup((tmp_path / "out/mine.html").read_text("utf-8"), "html.parser")
    assert page.title.text == "Mine & yours" and page.p.text == r"% of {games}won is \(p^2\)."
    assert page.main.img["src"].startswith("data:image/png") and gettempdir() not in str(page)
    assert b"Apache License" in (tmp_path / "out/mine_files/mathjax-licence.txt").read_bytes()


def test_running_an_edited_output_keeps_the_edited_copy(dicebook, tmp_path):
    out = tmp_path / "out"
    dicebook("run", notebook(tmp_path / "mine.ipynb", "6 * 7"), "--out", out)
    edited = notebook(out / "mine.ipynb", "6 * 111").read_bytes()
    ran = dicebook("run", out / "mine.ipynb", "--out", out)
    assert ran.status == 0 and f"as {out / 'mine-edited.ipynb'}" in ran.out
    assert b"666" in (out / "mine.ipynb").read_bytes()
    assert "in the way" in dicebook("run", out / "mine-edited.ipynb", "--out", out).err
    assert (out / "mine-edited.ipynb").read_bytes() == edited


def test_a_readers_notebook_reads_and_writes_in_its_own_folder(dicebook, tmp_path, monkeypatch):
    delivery.write(tmp_path, {"Year 8/data.csv": b"68", "Year 8/helper.py": b"GAMES = 100"})
    source = """from helper import GAMES
with open("data.csv") as wins, open("share.txt", "w") as share:
    share.write(str(int(wins.read()) / GAMES))"""
    notebook(tmp_path / "Year 8/mine.ipynb", source)
    monkeypatch.chdir(tmp_path)
    assert dicebook("run", "Year 8/mine.ipynb").status == 0
    assert (tmp_path / "Year 8/share.txt").read_bytes() == b"0.68"
    assert (tmp_path / "dicebook-output/mine.html").is_file()


@pytest.mark.parametrize(
    ("source", "flags", "said"),
    [
        ("1 / 0", ["-p", "n", 2], r"failed.*cell 4\b.*1 / 0.*ZeroDivisionError"),
        ("import os; os._exit(1)", [], r"stopped.*cell 4\b"),
    ],
)
def test_cells_are_counted_as_in_the_authors_file(dicebook, tmp_path, source, flags, said):
    v4 = nbformat.v4
    cells = [
        v4.new_markdown_cell("# Mine"),
        v4.new_code_cell("n = 1", metadata={"tags": ["parameters"]}),
        v4.new_code_cell("n = 5", metadata={"tags": ["injected-parameters"]}),
        v4.new_code_cell(source),
        v4.new_code_cell("n"),
    ]
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    status, _, err = dicebook("run", tmp_path / "mine.ipynb", *flags, "--out", tmp_path / "out")
    assert status == 1 and re.search(said, err)


def test_a_kernel_timeout_is_reported_as_one(dicebook, tmp_path, monkeypatch):
    impatient = partial(papermill.execute_notebook, execution_timeout=2)
    monkeypatch.setattr(papermill, "execute_notebook", impatient)
    slow = notebook(tmp_path / "slow.ipynb", "import time; time.sleep(6)")
    status, _, err = dicebook("run", slow, "--out", tmp_path / "out")
    assert status == 1 and "slow.ipynb timed out in cell 1" in err and "None" not in err


@pytest.mark.repeats
@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_no_kernel_and_the_last_output_whole(tmp_path, stop):
    note = tmp_path / "pid"
    source = (
        f"import os, time, pathlib; pathlib.Path({str(note)!r}).write_text(f'{{os.getpid()}}.')"
    )
    slow = notebook(tmp_path / "slow.ipynb", source, "time.sleep(600)")
    delivery.deliver({"slow.html": b"good"}, tmp_path / "out", "slow")
    good = contents(tmp_path / "out")
    command = [sys.executable, "-m", "dicebook", "run", slow, "--out", tmp_path / "out"]
    # A background job ignores SIGINT, and its children inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=listen) as run:
        while run.poll() is None and not (note.exists() and note.read_bytes().endswith(b".")):
            time.sleep(0.1)
        kernel = psutil.Process(int(note.read_bytes()[:-1]))
        run.send_signal(getattr(signal, stop))
        assert b"Traceback" not in run.communicate(timeout=120)[1]
    for _ in range(300):  # an orphaned kernel takes a moment to notice
        if not kernel.is_running() or kernel.status() == psutil.STATUS_ZOMBIE:
            break
        time.sleep(0.1)
    else:
        kernel.kill()
        pytest.fail("The kernel outlived the run.")
    assert contents(tmp_path / "out") == good


def test_without_npm_the_panel_keeps_its_answer_and_says_how_to_turn_it_on(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "user_cache_path", lambda _: tmp_path)
    monkeypatch.setenv("PATH", "")
    cell = nbformat.v4.new_markdown_cell("## Try", metadata={"tags": ["panel"]})
    chapter = nbformat.writes(nbformat.v4.new_notebook(cells=[cell])).encode()
    contents = b"parts: [{chapters: [{file: notebooks/horsies}]}]"
    delivery.write(tmp_path, {"_toc.yml": contents, "notebooks/horsies.ipynb": chapter})
    Edition.make(tmp_path, {}, lambda *_: None).save(tmp_path / "edition.json")
    edition = Edition.load(tmp_path / "edition.json")
    page = edition.notebook("horsies")
    assert "11.88%" in page and "install Node.js" in page
    assert "npm was not found" in edition.notes[0]
    assert not any("pyodide" in address for address in edition.files())
