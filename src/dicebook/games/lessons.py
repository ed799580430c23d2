"""The parts of a lesson, and the steps that every lesson shares.

Text may hold links, written `[words](address)` from the top of the site, and no other markup.
"""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from dicebook.games.worksheets import PLAY_MINUTES, SECONDS_A_ROLL, Sheet
from dicebook.words import Number, decimal, plural, upper_first

AUSTRALIAN_YEAR_7 = (
    "Australian, v9",
    "AC9M7P01, AC9M7P02",
    "Chances for one roll; repeated trials set against a prediction",
)


class Step(NamedTuple):
    minutes: int
    name: str
    text: str


class Lesson(NamedTuple):
    ages: str
    pitch: str
    goals: list[str]
    materials: str
    steps: list[Step]
    answer: str
    misconceptions: list[tuple[str, str]]  # what a pupil says, and what to reply
    extension: str
    curriculum: list[tuple[str, str, str]]  # whose, its codes, and what covers them

    @property
    def audience(self) -> str:
        return f"Ages {self.ages}; {sum(step.minutes for step in self.steps)} minutes."

    def timetable(self) -> Iterator[tuple[str, Step]]:
        start = 0
        for step in self.steps:
            yield f"{start}–{start + step.minutes}", step
            start += step.minutes


class Links(NamedTuple):
    """Pages that open on a lesson's own rules. Each is empty for a game that is not in the book."""

    chapter: str = ""
    check: str = ""
    tally: str = ""
    panel: str = ""
    teach: str = ""
    projector: str = ""
    projector_unspoilt: str = ""


def link(words: str, address: str) -> str:
    return f"[{words}]({address})" if address else words


def unlinked(text: str) -> str:
    """Someone else's text, in which a bracket starts no link."""
    return text.replace("[", "[[")


def linked(text: str) -> list[tuple[str, str]]:
    """Text in pieces, each with its address, if it is a link.

    >>> linked("See [this](a.html)." + unlinked("[b](c)"))
    [('See ', ''), ('this', 'a.html'), ('.[b](c)', '')]
    """
    pieces = re.findall(r"((?:\[\[|[^[])+)|\[(.+?)\]\((.+?)\)", text)
    return [(words or plain.replace("[[", "["), address) for plain, words, address in pieces]


def play(sheet: Sheet, who: str, what: str, mean_rolls: Number) -> Step:
    text = f"Each {who} plays {sheet.record.games} {what}."
    if mean_rolls == inf:
        text += " A game can reach a position that nobody can win: drop it, and start another."
    elif mean_rolls > 1:
        text += f" One takes about {plural(round(mean_rolls), 'roll')} on average."
        minutes = sheet.record.games * mean_rolls * SECONDS_A_ROLL / 60
        if minutes > PLAY_MINUTES:
            text += (
                f" At {SECONDS_A_ROLL} seconds a roll they need {decimal(minutes, 0)} minutes, so "
                "allow longer, or let the projector play them."
            )
    return Step(PLAY_MINUTES, "Play", text)


def pool(sheet: Sheet, how: str) -> Step:
    question = f"{sheet.explain[0].teaching} (question {len(sheet.predict) + 1})."
    return Step(7, "Pool", f"{how} {question}")


def explain(sheet: Sheet, more: str = "") -> Step:
    """Made from the worksheet, so that it names just the questions that are there."""
    numbered = list(enumerate(sheet.explain, len(sheet.predict) + 1))[1:]
    tasks = (f"{upper_first(question.teaching)} (question {n})." for n, question in numbered)
    return Step(11, "Explain", " ".join([*tasks, more]).strip())
