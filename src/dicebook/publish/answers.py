"""What an executed notebook found, for the marker's CSV."""

from typing import NamedTuple

from bs4 import BeautifulSoup

from dicebook.metadata import ANSWERS
from dicebook.publish.jobs import Notebook, outputs


class Answer(NamedTuple):
    text: str  # a decimal, or words
    exact: str  # the fraction, if it has one that a spreadsheet's cell can hold


def recorded(notebook: Notebook) -> dict[str, Answer]:
    """By name, as `show.record` was given them."""
    stated = (output.get("metadata", {}).get(ANSWERS, []) for output in outputs(notebook.cells))
    return {name: Answer(text, exact) for answers in stated for name, text, exact in answers}


def found(notebook: Notebook) -> dict[str, Answer]:
    """If none were recorded, the words in its result boxes; failing those, its last value."""
    if answers := recorded(notebook):
        return answers
    last = {}
    for output in outputs(notebook.cells):
        data = output.get("data", {})
        markup = data.get("text/markdown") or data.get("text/html", "")
        for box in BeautifulSoup(f"<div>{markup}</div>", "html.parser").select(".db-result[id]"):
            words = " ".join(
                text for text in box.strings if not text.find_parent(class_="db-label")
            )
            answers[str(box["id"]).removeprefix("result-")] = Answer(" ".join(words.split()), "")
        if output.output_type == "execute_result":
            last = {"last_value": Answer(data.get("text/plain", ""), "")}
    return answers or last
