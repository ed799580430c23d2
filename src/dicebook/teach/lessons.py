"""A lesson plan for any rules. The book's lesson pages and the printed plans are both made here."""

from collections.abc import Callable
from typing import Any

from dicebook.teach.fox_and_numbat import lesson as fox_and_numbat
from dicebook.teach.horsies import lesson as horsies
from dicebook.teach.lesson import Lesson
from dicebook.teach.sheet import Sheet
from dicebook.teach.shut_the_box import lesson as shut_the_box

LESSONS: dict[str, Callable[[Any, Sheet], Lesson]] = {
    "fox-and-numbat": fox_and_numbat.lesson,
    "horsies": horsies.lesson,
    "shut-the-box": shut_the_box.lesson,
}
