"""Any described game in play, with hints."""

from fractions import Fraction
from functools import cached_property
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
from dicebook.games.solution import FEW, Option, Solution
from dicebook.games.views import AUTO, View
from dicebook.teach import in_words
from dicebook.teach.boards import as_markup, board, drawn
from dicebook.words import listing, percent, plural, upper_first

ROLL = ("roll", "Roll")  # an option of this name needs no second press
VERBS = ("roll", "hold", "stick", "twist", "stop", "bank")  # options that a player does
YOU, OPPONENT = "You", "Your opponent"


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
        self.advice = ""  # a hint, or the verdict on the reader's last choice
        self.opponent_chose_to_roll = False
        self.mistakes: list[list[str]] = []
        self._go_to(self.moves.start)
        self._let_others_choose()

    def act(self, action: str, picked: list[int]) -> None:
        if action == "hint":
            self.advice = f"{_best_play(self.solution.options(self.node))} now."
            return
        is_theirs = self._opponent_rolls()
        self.news, self.advice, self.opponent_chose_to_roll = [], "", False
        if not isinstance(self.node, Decision) or self._choose(action):
            state, roll = self.node, self.cup.roll(self.node)
            self.thrown.append((state, roll))
            name = self.moves.roll_words(roll)
            told = str(ask(self.game.describe_move, state, roll) or "").rstrip()
            rolled = f"{'Your opponent rolled' if is_theirs else 'Rolled'} {name}".rstrip() + "."
            self.news += [told.replace("{roll}", name)] if "{roll}" in told else [rolled, told]
            self._go_to(self.moves.after(state, roll))
        self._let_others_choose()

    def opening(self) -> View:
        return self.view(odds=False)

    def view(self, odds: bool) -> View:
        solution, node = self.solution, self.node
        words, actions = list(self.news), self._actions(odds)
        aside = self._odds(is_over=not actions) if odds else ""
        if outcome := solution.outcome_at(node):
            words.append(f"{self._ending(outcome)}, after {plural(len(self.thrown), 'roll')}.")
            words.append(self._final_score())
        elif not actions:
            words.append("Nobody can win: from here the game never ends.")
        elif odds and solution.measure:
            worth = in_words.worth(solution, self.score + solution.worth(node))
            name = (
                "your chance" if solution.focus in self._sides else f"the {solution.measure.name}"
            )
            outlook = f"{name} is {worth}{' in all' * solution.has_gains}."
            if solution.has_choices:  # the message must be quick to read between choices
                aside = markup.paragraph(f"From here with best play, {outlook}") + aside
            else:
                words.append(f"From here, {outlook}")
        if isinstance(node, Decision) and actions:
            is_told = self.news and self.game.has_own("describe_move")
            words.append("" if is_told else "What do you choose?")
        elif actions and not self.news:
            words.append("Your opponent begins." if AUTO in actions else "Roll to begin.")
        picture = self._picture()
        if solution.has_gains and actions:
            so_far = markup.paragraph(f"So far, the {self._tally()}", "db-position")
            picture = f"<div>{picture}{so_far}</div>"
        message = " ".join(filter(None, words))
        return View(picture, self._dice(), aside, message, actions, self.advice * odds)

    @cached_property
    def _sides(self) -> dict[str | None, str]:
        """Against an opponent, the two seats are named for who sits in them."""
        solution = self.solution
        if not (solution.has_opponent and solution.is_by_seat) or "third" in solution.chances():
            return {}
        yours = solution.focus or solution.endings[max(solution.endings, key=solution.final_payoff)]
        return {seat: YOU if seat == yours else OPPONENT for seat in ("first", "second")}

    def _ending(self, outcome: str) -> str:
        solution, recorded = self.solution, self.solution.chances()
        if outcome in self._sides:
            return "You win" if self._sides[outcome] == YOU else f"{OPPONENT} wins"
        is_band = outcome in recorded and (solution.lowest_scores() or len(recorded) == 1)
        if is_band and self._final_score():
            return "The game is over"
        return upper_first(solution.ending(outcome))

    def _final_score(self) -> str:
        solution, measure = self.solution, self.solution.measure
        is_scored = solution.has_gains or (
            solution.has_payoff and measure and not measure.is_chance
        )
        if not is_scored or (self._sides and not solution.has_gains):
            return ""
        return f"The final {self._tally(solution.final_payoff(self.node))}."

    def _opponent_rolls(self) -> bool:
        if isinstance(self.node, Decision) or not self.solution.has_opponent:
            return False
        if (said := ask(self.game.opponent_rolls, self.node)) is not None:
            return bool(said)
        onward = (collect(lead.node)[1] for lead in self.moves.leads(self.node))
        choosers = {node.opponent for node in onward if isinstance(node, Decision)}
        return self.opponent_chose_to_roll or choosers == {True}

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
        if outcome := self.solution.outcome_at(state):
            is_won = self.solution.is_by_seat
            words = self._ending(outcome) if is_won else self._final_score().rstrip(".") or words
        name = markup.paragraph(upper_first(words), "db-position")
        return f"<div>{as_markup(self.game, drawing) if drawing else ''}{name}</div>"

    def _actions(self, odds: bool) -> dict[str, str]:
        solution, node = self.solution, self.node
        if solution.outcome_at(node) or solution.is_stuck(node):
            return {}
        if not isinstance(node, Decision):
            return {AUTO: "Opponent's roll"} if self._opponent_rolls() else {"roll": "Roll"}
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
            self.advice = "No choice was better."
        self.news += [] if chosen.label in ROLL else [f"You chose “{chosen.label}”."]
        self._go_to(chosen.node)
        if chosen.cost:
            better, price = in_words.best(options), in_words.cost(self.solution, chosen.cost)
            self.mistakes.append([str(chosen.label), better, price])
            self.advice = f"{_best_play(options)} there. Your choice cost {price}."
        can_roll = not (isinstance(self.node, Decision) or self.solution.outcome_at(self.node))
        return chosen.label in ROLL and can_roll

    def _let_others_choose(self) -> None:
        """A choice with one option makes itself."""
        while isinstance(self.node, Decision):
            if not self.node.opponent and len(self.node.options) > 1:
                return
            option = self.solution.options(self.node)[0]
            self.opponent_chose_to_roll = self.node.opponent and option.label in ROLL
            if len(self.node.options) > 1 and not self.opponent_chose_to_roll:
                self.news.append(f"{OPPONENT} {_does(option.label)}.")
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
            (self._sides.get(name, upper_first(name)), p, percent(p), solution.colour(name))
            for name, p in chances.items()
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


def _best_play(options: list[Option]) -> str:
    return f"Best play {listing((_does(each.label) for each in options if not each.cost), 'or')}"


def _does(option: object) -> str:
    return f"{option}s".lower() if str(option).lower() in VERBS else f"chooses “{option}”"


def _faces(roll: Any) -> tuple[Any, ...]:
    return roll if isinstance(roll, tuple) else (roll,)
