"""Horsies has too many states for the general engine, so it does everything in its own way."""

from dicebook.games.horsies import Rules, Settings, Solution, lesson, panel, sheet, solve
from dicebook.games.horsies import wording as words
from dicebook.teach.treatment import Treatment

HORSIES = Treatment(
    "horsies",
    Rules,
    Solution,
    solve,
    how_to_play=words.how_to_play,
    answer=words.answer,
    summary=words.summary,
    title=words.title,
    panel=panel.answer,
    table=panel.Table,
    play_out=panel.play_out,
    sheet=sheet.sheet,
    lesson=lesson.lesson,
    settings=Settings,
)
