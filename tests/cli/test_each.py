"""`run --each`, run again: nothing is lost or given away, and everyone keeps their paper."""

import csv
import re
import shutil

import nbformat
import pytest

from dicebook.errors import InputError
from dicebook.publish import batch, delivery, jobs, manifest, rerun


@pytest.fixture
def each(dicebook, tmp_path, monkeypatch):
    """The command, with no kernel and bare pages. A run's answer is ten times its paper."""

    def executed(runs):
        for number, job in enumerate(runs):
            output = nbformat.v4.new_output(
                "execute_result", {"text/plain": f"{job.parameters['paper']}0"}
            )
            yield (
                number,
                nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])]),
            )

    def write(notebook, name, out, student, owner):
        page = f"{owner}: {notebook.cells[0].outputs[0].data['text/plain'][:-1]}"
        return delivery.deliver({f"{name}.html": page.encode()}, out, name)

    monkeypatch.setattr(batch, "as_they_finish", executed)
    monkeypatch.setattr(rerun, "write", write)
    monkeypatch.chdir(tmp_path)

    def run(names, out="marking", file="class.csv", notebook="coursework"):
        (tmp_path / file).write_text(names.replace(" ", "\n"), encoding="utf-8")
        flags = ["--student"] * out.startswith("papers")
        return dicebook("run", notebook, "--each", file, "--out", out.split(":")[-1], *flags)

    return run


def pages(out):
    return sorted(page.read_text("utf-8") for page in out.glob("*/coursework.html"))


def table(out, *columns):
    rows = csv.DictReader((out / "answers.csv").read_text("utf-8-sig").splitlines())
    return [" ".join(row[column] for column in columns) for row in rows]


@pytest.mark.parametrize("file", ["class.csv", "sorted.csv"])
def test_a_list_that_is_sorted_again_keeps_its_papers(each, tmp_path, file):
    each("name Cy Ada Bo", "papers")
    assert re.search(r"\bDi\b\D*4\b", each("name ADA Bo Cy Di", file=file).err)
    assert pages(tmp_path / "papers") == ["Ada: 2", "Bo: 3", "Cy: 1"]
    assert pages(tmp_path / "marking") == ["ADA: 2", "Bo: 3", "Cy: 1", "Di: 4"]


def test_two_of_one_name_are_told_apart_by_their_ids(each, tmp_path):
    each("name,id Ada,7 Ada,8", "papers")
    each("name,id Ada,8 Ada,7")
    each("name,id Ada,9", file="late.csv")
    assert table(tmp_path / "marking", "id", "paper")[:2] == ["8 2", "7 1"]
    assert len(pages(tmp_path / "marking")) == 3


def test_another_class_is_dealt_in_order_and_a_latecomer_gets_a_new_paper(each, tmp_path):
    each("name Ada Bo", "papers")
    each("name Cy Di", "other", "8b.csv")
    each("name Eve", "papers", "late.csv")
    each("name Eve Bo Ada")
    assert pages(tmp_path / "other") == ["Cy: 1", "Di: 2"]
    assert (
        pages(tmp_path / "papers") == pages(tmp_path / "marking") == ["Ada: 1", "Bo: 2", "Eve: 3"]
    )
    assert (tmp_path / "papers/index.html").read_text("utf-8").count("coursework.html") == 3


@pytest.mark.parametrize("by_the_last_release", [False, True])
def test_a_latecomer_is_added_to_the_answers(each, tmp_path, by_the_last_release):
    each("name,email Ada,a@x Bo,b@x")
    if by_the_last_release:
        shutil.rmtree(tmp_path / "marking/.dicebook-rows")
        (tmp_path / "class.papers.csv").unlink()
    each("name,email Cy,c@x", file="late.csv")
    rows = table(tmp_path / "marking", "name", "email", "paper", "last_value")
    assert rows == ["Ada a@x 1 10", "Bo b@x 2 20", "Cy c@x 3 30"]


@pytest.mark.parametrize("trouble", [KeyboardInterrupt, InputError("No space left on device.")])
def test_a_run_that_stops_keeps_the_answers_that_were_there(each, tmp_path, monkeypatch, trouble):
    def fail(*arguments):
        raise trouble

    each("name Ada Bo")
    monkeypatch.setattr(rerun, "write", fail)
    assert each("name Ada Bo Cy").status != 0
    assert table(tmp_path / "marking", "name", "last_value") == ["Ada 10", "Bo 20", "Cy "]


@pytest.mark.parametrize(
    ("first", "second", "notebook", "said"),
    [
        ("papers:out", "out", "coursework", "the students' copies."),
        ("out", "papers:out", "coursework", "the marker's copies."),
        ("out", "out", "pig", "of another notebook"),
    ],
)
def test_a_folder_holds_one_kind_of_copy(each, tmp_path, first, second, notebook, said):
    each("name Ada", first)
    before = manifest.read(tmp_path / "out", "each"), pages(tmp_path / "out")
    ran = each("name Bo", second, notebook=notebook)
    assert ran.status == 2 and said in ran.err
    assert (manifest.read(tmp_path / "out", "each"), pages(tmp_path / "out")) == before


def test_the_students_folder_keeps_nothing_from_the_register_but_names(each, tmp_path):
    each("name,email,Remarks Ada,secret@x,secret", "papers")
    files = [path for path in (tmp_path / "papers").rglob("*") if path.is_file()]
    assert len(files) > 3 and not any(b"secret" in path.read_bytes() for path in files)


def test_a_name_whose_capitals_are_corrected_keeps_its_folder(each, tmp_path):
    each("name ada")
    assert "earlier" not in each("name Ada").err and pages(tmp_path / "marking") == ["Ada: 1"]


def test_a_parameter_may_have_two_equals_signs_on_its_line(tmp_path):
    code = 'title = "p = 1/6"\nn: int = 3  # so n = 3\nimport os\n%time f(a=1)'
    cell = nbformat.v4.new_code_cell(code, metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    assert jobs.parameters_of(tmp_path / "mine.ipynb") == ["title", "n"]
    assert jobs.prepare(tmp_path / "mine.ipynb", {"title": "x"}).parameters == {"title": "x"}


def test_a_name_that_is_spelt_afresh_is_not_dealt_another_paper(each, tmp_path):
    each("name Ada MŸller", "papers")
    ran = each("name Müller Ada")
    assert ran.status == 2 and re.search("Müller.*class.papers.csv.*MŸller", ran.err)
    record = tmp_path / "class.papers.csv"
    record.write_text(record.read_text("utf-8").replace("Ÿ", "ü"), encoding="utf-8")
    each("name Müller Ada")
    assert pages(tmp_path / "marking") == ["Ada: 1", "Müller: 2"]


def test_only_the_coursework_is_dealt_papers(each, tmp_path, monkeypatch):
    cell = nbformat.v4.new_code_cell("paper = 5", metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "scissors.ipynb")
    given = []
    monkeypatch.setattr(batch, "run_all", lambda runs, *_: (x for x in given.extend(runs) or ()))
    each("name Ann Bo", notebook="scissors.ipynb")
    assert [run.job.parameters for run in given] == [{}, {}]
    assert not list(tmp_path.glob("*.papers.csv"))
