"""The Fox and Numbat panel."""

from random import Random

from dicebook.explain import markup, svg
from dicebook.explain.fox_and_numbat import board, standing
from dicebook.explain.words import decimal, percent, plural
from dicebook.games.fox_and_numbat.chase import Solution
from dicebook.games.fox_and_numbat.play import Game, play
from dicebook.teach.table import AT_THE_START, Ending, Panel, View


def _chances(title: str, solution: Solution) -> str:
    rows: list[markup.Bar] = [
        ("Numbat", solution.numbat, percent(solution.numbat), svg.NUMBAT),
        ("Fox", solution.fox, percent(solution.fox), svg.FOX),
    ]
    if never := 1 - solution.numbat - solution.fox:
        rows.append(("Neither", never, percent(never), svg.GREY))
    return markup.bars(title, rows, 1)


def answer(solution: Solution) -> str:
    length = solution.remark() or f"The mean number of rolls is {decimal(solution.mean_rolls)}."
    return (
        markup.headline("The numbat wins", percent(solution.numbat), solution.numbat)
        + markup.picture(board(solution.rules))
        + _chances(standing(solution), solution)
        + markup.paragraph(length)
    )


class Table:
    def __init__(self, solution: Solution, random: Random) -> None:
        self.solution, self.random = solution, random
        self.game = Game(solution.rules)
        self.faces: list[int] = []
        self.news = ""

    def act(self, action: str, picked: list[int]) -> None:
        game, rules = self.game, self.game.rules
        face, numbat_was = self.random.choice(rules.die), game.numbat
        game.move(face)
        if face in rules.fox_faces:
            went = f"the fox {'moves to' if face else 'stays on'} square {game.fox}"
        elif game.numbat < 0:
            went = "the numbat bounces right off the board"
        elif rules.bounces and numbat_was + face > rules.home:
            went = f"the numbat bounces back to square {game.numbat}"
        else:
            verb = "stays on" if game.numbat == numbat_was else "moves to"
            went = f"the numbat {verb} square {game.numbat}"
        self.faces, self.news = [face], f"Rolled {face}: {went}."

    def view(self, odds: bool) -> View:
        game = self.game
        aside = _chances(AT_THE_START, self.solution)
        actions: dict[str, str] = {}
        if game.winner:
            state = f"The {game.winner} wins, after {plural(game.rolls, 'roll')}."
        elif game.stuck():
            state = "Neither animal can win from here."
        else:
            actions = {"roll": "Roll"}
            state = "" if game.rolls else "Roll the die to begin."
            chance = self.solution.chance_from[game.fox, game.numbat]
            bar = ("Numbat", chance, percent(chance), svg.NUMBAT)
            aside = markup.bars("The exact chance of winning from here", [bar], 1)
            if odds:
                state += f" The numbat's chance is {percent(chance)}."
        return View(
            markup.picture(board(game.rules, (game.fox, game.numbat))),
            markup.dice(self.faces, 1, max(game.rules.die)),
            aside if odds else "",
            f"{self.news} {state.strip()}".strip(),
            actions,
        )


def play_out(solution: Solution, random: Random) -> Ending:
    return Ending(play(solution.rules, random))


PANEL = Panel(answer, Table, play_out)
