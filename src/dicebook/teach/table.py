"""Any described game in play, with hints."""

from fractions import Fraction
from random import Random
from typing import Any

from dicebook import markup
from dicebook.exact.gain import collect
from dicebook.exact.graph import State
from dicebook.games import views
from dicebook.games.mistakes import ask
from dicebook.games.moves import Decision, Node
from dicebook.games.play import Cup
from dicebook.games.results import Measure
from dicebook.games.solution import FEW, Solution
from dicebook.games.views import AUTO, View
from dicebook.teach import in_words
from dicebook.teach.boards import as_markup, board, drawn
from dicebook.words import percent, plural, upper_first

ROLL = ("roll", "Roll")  # an option of this name needs no second press


def table_for(solution: Solution, random: Random) -> views.Table:
    return solution.game.own_table(random) or Table(solution, random)


class Table:
    """The reader makes the player's choices, and an opponent always makes the best."""

    def __init__(self, solution: Solution, random: Random) -> None:
        self.solution, self.moves, self.cup = solution, solution.moves, Cup(solution, random)
        self.game = solution.game
        self.node: Node
        self.score = Fraction()
        self.thrown: list[tuple[State, Any]] = []  # each roll, after the state that it was made in
        self.news: list[str] = []
        self.chosen = ""  # what the reader has just done, and then the verdict on it, or a hint
        self.verdict = self.hint = ""
        self.mistakes: list[list[str]] = []
        self._go_to(self.moves.start)
        self._let_others_choose()

    def act(self, action: str, picked: list[int]) -> None:
        if action == "hint":
            self.hint = f"Hint: {in_words.best(self.solution.options(self.node))}."
            return
        self.news, self.chosen, self.verdict, self.hint = [], "", "", ""
        if not isinstance(self.node, Decision) or self._choose(action):
            state, roll = self.node, self.cup.roll(self.node)
            self.thrown.append((state, roll))
            name, told = self.moves.roll_words(roll), ask(self.game.describe_move, state, roll)
            self.news += [f"Rolled {name}." if name else "Rolled.", str(told or "").rstrip()]
            self._go_to(self.moves.after(state, roll))
        self._let_others_choose()

    def opening(self) -> View:
        return self.view(odds=False)

    def view(self, odds: bool) -> View:
        solution, node = self.solution, self.node
        words = [self.chosen, self.verdict * odds, *self.news, self.hint * odds]
        actions = self._actions(odds)
        if outcome := solution.outcome_at(node):
            ending = upper_first(solution.ending(outcome))
            words.append(f"{ending}, after {plural(len(self.thrown), 'roll')}.")
            if solution.has_gains:
                words.append(f"The final {self._tally(solution.final_payoff(node))}.")
        elif not actions:
            words.append("Play is stuck: from here the game never ends.")
        elif odds and solution.measure:
            worth = in_words.worth(solution, self.score + solution.worth(node))
            best = " with best play" if solution.has_choices else ""
            in_all = " in all" * solution.has_gains
            words.append(f"From here{best}, the {solution.measure.name} is {worth}{in_all}.")
        if isinstance(node, Decision) and actions:
            words.append("What do you choose?")
        elif actions and not (self.news or self.chosen):
            words.append("Roll to begin.")
        aside = self._odds(is_over=not actions) if odds else ""
        picture = self._picture()
        if solution.has_gains and actions:
            so_far = markup.paragraph(f"So far, the {self._tally()}", "db-position")
            picture = f"<div>{picture}{so_far}</div>"
        return View(picture, self._dice(), aside, " ".join(filter(None, words)), actions)

    def _tally(self, more: Fraction | int = 0) -> str:
        measure = self.solution.measure or Measure("mean score")
        return f"{measure.noun} is {in_words.score(measure.of(self.score + more))}"

    def _go_to(self, node: Node) -> None:
        points, self.node = collect(node)
        self.score += points
        if points and not (self.solution.measure and self.solution.measure.is_cost):
            self.news.append(f"That scores {in_words.score(points)}.")

    def _picture(self) -> str:
        """A choice is not a state, so there it shows one that the dice are rolled in."""
        if self.game.has_own("draw_move"):
            text = (
                self.game.draw_move(*self.thrown[-1]) if self.thrown else self.game.draw(self.node)
            )
            return as_markup(self.game, drawn(text, "The board.", self.game.draw_move))
        state, when = self.node, ""
        if isinstance(state, Decision):
            state = next((collect(to)[1] for x, to in state.options.items() if x in ROLL), state)
        if isinstance(state, Decision):
            if not self.thrown:
                return markup.paragraph("The start", "db-position")
            state, when = self.thrown[-1][0], "before this roll: "
        drawing = board(self.solution, state)
        words = when + self.moves.words(state)
        if self.solution.is_by_seat and self.solution.outcome_at(state):
            words = self.solution.quoted(words)
        name = markup.paragraph(upper_first(words), "db-position")
        return f"<div>{as_markup(self.game, drawing) if drawing else ''}{name}</div>"

    def _actions(self, odds: bool) -> dict[str, str]:
        solution, node = self.solution, self.node
        if solution.outcome_at(node) or solution.is_stuck(node):
            return {}
        if not isinstance(node, Decision):
            return {"roll": "Roll"}
        options = {
            f"option-{n}": str(label)
            for n, (label, to) in enumerate(node.options.items())
            if not solution.is_ruled_out(to)
        }
        return options | ({"hint": "Hint"} if odds else {})

    def _choose(self, action: str) -> bool:
        """Whether the choice was to roll."""
        options = self.solution.options(self.node)
        chosen = options[0]
        if action != AUTO:
            label = list(self.node.options)[int(action.removeprefix("option-"))]
            chosen = next(option for option in options if option.label == label)
            self.verdict = "No choice was better."
        self.chosen = f"Chose “{chosen.label}”."
        self._go_to(chosen.node)
        if chosen.cost:
            better, price = in_words.best(options), in_words.cost(self.solution, chosen.cost)
            self.mistakes.append([str(chosen.label), better, price])
            self.verdict = f"Better: {better}. Your choice cost {price}."
        can_roll = not (isinstance(self.node, Decision) or self.solution.outcome_at(self.node))
        return chosen.label in ROLL and can_roll

    def _let_others_choose(self) -> None:
        """A choice with one option makes itself."""
        while isinstance(self.node, Decision):
            if not self.node.opponent and len(self.node.options) > 1:
                return
            option = self.solution.options(self.node)[0]
            if len(self.node.options) > 1:
                self.news.append(f"Your opponent chose “{option.label}”.")
            self._go_to(option.node)

    def _odds(self, is_over: bool) -> str:
        solution, title = self.solution, f"The {self.solution.quality} chance from here"
        chances = solution.outcomes
        if not 1 < len(chances) + bool(solution.never) <= FEW:
            chances = {}
        elif is_over:
            best = ", with best play" * solution.has_choices
            title = f"The {solution.quality} chance at the start{best}"
        elif solution.has_choices:
            chances = {}
        else:
            chances = {name: solution.chance_of(name, self.node) for name in chances}
        rows = [
            (upper_first(name), p, percent(p), solution.colour(name)) for name, p in chances.items()
        ]
        aside = markup.bars(title, rows, 1) if rows else ""
        if is_over and not rows:
            aside = markup.paragraph(f"From the start: {in_words.summary(solution)}")
        if self.mistakes:
            aside += markup.table(("Your choice", "Better", "Cost"), self.mistakes)
        return aside

    def _dice(self) -> str:
        """Only a roll that is made of whole numbers can be drawn."""
        if not self.thrown:
            return ""
        state, roll = self.thrown[-1]
        every = [face for each in self.moves.rolls(state) for face in _faces(each)]
        if not (self.moves.roll_words(roll) and all(type(n) is int for n in every)):
            return ""
        return markup.dice(_faces(roll), 0, max(every, default=0))


def _faces(roll: Any) -> tuple[Any, ...]:
    return roll if isinstance(roll, tuple) else (roll,)
