"""Fox and Numbat played square by square. It shares no logic with the solver, so it checks it."""

from random import Random

from dicebook.games.fox_and_numbat.rules import Rules


class InPlay:
    """One game in progress."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.fox, self.numbat = rules.fox, rules.numbat
        self.winner: str | None = None
        self.rolls = 0

    def move(self, face: int) -> None:
        """Carry out one roll of the die."""
        rules = self.rules
        self.rolls += 1
        if face in rules.fox_faces:
            self.fox += face
        else:
            self._walk(face)
        if self.numbat == rules.home:
            self.winner = "numbat"
        elif self._caught():
            self.winner = "fox"

    def _walk(self, squares: int) -> None:
        start, direction = self.numbat, 1
        for _ in range(squares):
            if self.numbat == self.rules.home:
                match self.rules.landing:
                    case "overshoot":
                        return
                    case "exact":
                        self.numbat = start
                        return
                    case "bounce":
                        direction = -1
            self.numbat += direction

    def _caught(self) -> bool:
        match self.rules.catch:
            case "reach":
                return self.fox >= self.numbat
            case "pass":
                return self.fox > self.numbat

    def stuck(self) -> bool:
        """Whether the game can never end: the fox is still, and no rolls finish the walk."""
        if any(self.rules.fox_faces):
            return False
        seen = [self.numbat]
        for square in seen:
            for face in set(self.rules.numbat_faces):
                trial = InPlay(self.rules)
                trial.numbat = square
                trial.move(face)
                if trial.winner:
                    return False
                if trial.numbat not in seen:
                    seen.append(trial.numbat)
        return True


def play(rules: Rules, random: Random) -> InPlay:
    """Play one game. It has no winner if it can never end."""
    game = InPlay(rules)
    check_at = 16  # rolls; `stuck` is a search, so it is asked ever more rarely
    while not game.winner:
        game.move(random.choice(rules.die))
        if game.rolls == check_at and not game.winner:
            if game.stuck():
                break
            check_at *= 4
    return game
