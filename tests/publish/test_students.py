"""What a student's copy keeps."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from dicebook.metadata import ANSWERS, CITED_AS, FOR_STUDENTS
from dicebook.publish.students import student_copy


def code(name, *tags, source="6 * 7", **noted):
    outputs = [new_output("display_data", {"text/plain": "42"})]
    outputs += [new_output("display_data", {"text/plain": ""}, metadata=noted)] * bool(noted)
    return new_code_cell(source, id=name, outputs=outputs, metadata={"tags": list(tags)})


def text(name, *tags):
    return new_markdown_cell(name, id=name, metadata={"tags": list(tags)})


def notebook(chapter):
    cells = [
        text("title", "student"),
        code("parameters", "parameters", "remove-cell"),
        code("rules", "remove-input", "student", source="%%book Rules", **{ANSWERS: [["a", "1"]]}),
        code("answer", "remove-input", source="%%book Answer", **{FOR_STUDENTS: "Guess."}),
        text("prose"),
        code("method", "student"),
        text("worked", "solution", "student"),
        code("cited", source="%%book Cite", **{CITED_AS: {}}),
    ]
    return new_notebook(cells=cells, metadata={"dicebook": {"chapter": chapter}} if chapter else {})


@pytest.mark.parametrize(
    ("chapter", "kept"),
    [
        ("pig", "title parameters rules answer-words-0 method"),
        ("any-game", "title parameters rules answer-words-0 prose method"),
        ("", "title parameters rules answer answer-words-0 prose method"),
    ],
)
def test_the_books_cells_need_the_tag_and_a_readers_own_do_not(chapter, kept):
    copy = student_copy(notebook(chapter))
    assert [cell.id for cell in copy.cells] == kept.split()
    assert ANSWERS not in str(copy) and student_copy(copy) == copy
    assert bool(copy.cells[-1].outputs) == (not chapter)


def test_a_page_with_nothing_marked_is_refused_before_it_is_run(dicebook, tmp_path):
    ran = dicebook("run", "horsies-published", "--student", "--out", tmp_path / "out")
    assert ran.status == 2 and "has no student copy" in ran.err and not list(tmp_path.iterdir())
