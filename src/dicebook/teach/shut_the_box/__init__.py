"""Shut the Box has its own fast solver, and a box whose tiles can be tapped."""

from dicebook.games.shut_the_box import Rules, Solution, adviser, lesson, panel, sheet, solve
from dicebook.games.shut_the_box import wording as words
from dicebook.teach.treatment import Treatment

SHUT_THE_BOX = Treatment(
    "shut-the-box",
    Rules,
    Solution,
    solve,
    how_to_play=words.how_to_play,
    answer=words.answer,
    summary=words.summary,
    panel=panel.answer,
    table=panel.Table,
    play_out=panel.play_out,
    score=panel.score,
    adviser=adviser.advise,
    sheet=sheet.sheet,
    lesson=lesson.lesson,
)
