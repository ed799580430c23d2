"""The Shut the Box panel."""

from fractions import Fraction
from random import Random

from dicebook import markup, svg
from dicebook.dice import sides_of
from dicebook.games.described import Described
from dicebook.games.shut_the_box import board
from dicebook.games.shut_the_box.play import InPlay
from dicebook.games.shut_the_box.rules import measure
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import (
    best_names,
    best_throw,
    cost,
    move_name,
    named,
    no_move,
    roll_name,
    worth,
)
from dicebook.games.views import AT_THE_START, AUTO, View
from dicebook.words import dice_in_words, percent, upper_first


def answer(game: Described) -> str:
    solution = Solution.of(game)
    rules, box = solution.rules, solution.box
    rows: list[markup.Bar] = []
    first_rolls = [] if box.won(box.start) else box.possible_rolls(box.start)
    for roll in first_rolls:
        if moves := solution.ranked(rules.all_tiles, roll):
            move = moves[0]
            label = f"{roll_name(roll)}: shut {move_name(move.shut)}"
            rows.append((label, move.value, worth(rules, move.value), svg.EXACT))
    name = "Best play wins" if rules.plays_to_win else "Lowest mean score"
    title = f"Each first roll, a best move, and the {measure(rules)} after it"
    wins = "" if rules.plays_to_win else f"That play wins {percent(solution.win)} of games."
    return (
        markup.headline(name, worth(rules, solution.value), solution.value)
        + markup.paragraph(solution.remark() or wins)
        + (markup.bars(title, rows) if any(row[1] for row in rows) else "")
    )


class Table:
    def __init__(self, solution: Solution, random: Random) -> None:
        self.solution, self.random = solution, random
        self.game = InPlay(solution.rules)
        self.faces: list[int] = []
        self.picked: list[int] = []
        self.news = self.advice = ""
        self.mistakes: list[list[str]] = []

    def act(self, action: str, picked: list[int]) -> None:
        self.advice, self.picked = "", []
        if action == "hint":
            self.advice, self.picked = f"Best play {self._hint()} now.", picked
        elif self.game.faces:
            self._shut(None if action == AUTO else picked)
        else:
            self._throw(action)

    def opening(self) -> View:
        return self.view(odds=False)._replace(dice="")

    def view(self, odds: bool) -> View:
        game, rules = self.game, self.game.rules
        words = [self.news]
        aside, actions = "", self._actions()
        if not actions:
            words.append(self._ending())
            aside = self._from_the_start() if odds else ""
        elif odds:
            value = self._value()
            words.append(f"With best play, your {measure(rules)} is {worth(rules, value)}.")
            if rules.plays_to_win:
                bar = ("Win", value, percent(value), svg.EXACT)
                aside = markup.bars("The exact chance from here, with best play", [bar], 1)
        if odds and self.mistakes:
            aside += markup.table(("Mistake", "Better", "Cost"), self.mistakes)
        picking = "shut" in actions
        if picking and rules.each_die_counts:
            words.append("Pick a tile that matches a die, or the total.")
        elif picking:
            words.append(f"Pick tiles that make {game.roll}.")
        if odds and (picking or len(actions) > 1):
            actions["hint"] = "Hint"
        return View(
            board.buttons(rules, game.open, self.picked, live=game.open if picking else ()),
            markup.dice(self.faces, len(sides_of(rules.dice)), rules.sides),
            aside,
            " ".join(filter(None, words)) or "Roll to begin.",
            actions,
            self.advice * odds,
        )

    def _actions(self) -> dict[str, str]:
        game = self.game
        if game.won or game.stuck:
            return {}
        if game.faces:
            return {"shut": "Shut it" if game.rules.each_die_counts else "Shut them"}
        return {dice: f"Roll {dice_in_words(dice)}" for dice in game.allowed_dice()}

    def _from_the_start(self) -> str:
        solution = self.solution
        bar = ("Win", solution.win, percent(solution.win), svg.EXACT)
        chance = markup.bars(f"{AT_THE_START}, with best play", [bar], 1)
        if solution.rules.plays_to_win:
            return chance
        score = worth(solution.rules, solution.value)
        return markup.paragraph(f"At the start, the mean score with best play is {score}.") + chance

    def _value(self) -> Fraction:
        game = self.game
        if game.faces:
            return self.solution.ranked(game.open, game.roll)[0].value
        return self.solution.worth_of(game.open)[0]

    def _hint(self) -> str:
        if self.game.faces:
            return f"shuts {best_names(self.solution.ranked(self.game.open, self.game.roll))}"
        return f"rolls {best_throw(self.solution, self.game.open)}"

    def _throw(self, dice: str) -> None:
        game, throws = self.game, self.solution.throws(self.game.open)
        dice = throws[0].dice if dice == AUTO else dice
        self.faces = game.throw(dice, self.random)
        self.news = f"Rolled {roll_name(game.roll)}."
        thrown = next(throw for throw in throws if throw.dice == dice)
        if loss := abs(thrown.value - throws[0].value):
            self._note_mistake(f"Rolled {dice_in_words(dice)}", dice_in_words(throws[0].dice), loss)

    def _shut(self, picked: list[int] | None) -> None:
        game = self.game
        moves = self.solution.ranked(game.open, game.roll)
        chosen = set(moves[0].shut if picked is None else picked)
        game.shut(chosen)
        played = next(move for move in moves if set(move.shut) == chosen)
        self.faces, self.news = [], f"Shut {move_name(played.shut)}."
        if played.cost:
            self._note_mistake(f"Shut {move_name(played.shut)}", best_names(moves), played.cost)
        elif picked is not None:
            self.advice = "No move was better."

    def _note_mistake(self, did: str, better: str, loss: Fraction) -> None:
        price = cost(self.game.rules, loss)
        self.mistakes.append([did, better, price])
        self.advice = f"Better: {better}. Your choice cost {price}."

    def _ending(self) -> str:
        game, rules, box = self.game, self.game.rules, self.solution.box
        score = f"Your score is {box.score(box.mask(game.open), rules.goal):,}."
        if game.won:
            return "You win!" if rules.plays_to_win else f"You win! {score}"
        why, left = upper_first(no_move(rules, game.roll)), f"with {named(game.open)} still open"
        if rules.plays_to_win:
            total = f" They add up to {sum(map(abs, game.open))}." if len(game.open) > 1 else ""
            return f"{why}, so the game is lost, {left}.{total}"
        return f"{why}, so the game ends, {left}. {score}"
