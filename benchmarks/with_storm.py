"""The workloads as PRISM models, for Storm's exact or sound mode: parse, build and check."""

import sys
import time
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import stormpy  # type: ignore[import-untyped]
from stormpy.environments import EquationSolverType, exact, sound  # type: ignore[import-untyped]

from benchmarks.boards import Board, tiled
from benchmarks.measure import Answer
from dicebook.dice import hands, ways


def chase(head_start: int, home: int) -> Answer:
    rolls = [f"1/6: (numbat'=min(numbat+{face}, {home}))" for face in (1, 2, 3, 4)]
    rolls += [f"1/6: (fox'=min(fox+{face}, numbat))" for face in (5, 6)]
    model = f"""
        dtmc
        module chase
            fox: [0..{home}] init 0;
            numbat: [0..{home}] init {head_start};
            [] fox<numbat & numbat<{home} -> {" + ".join(rolls)};
        endmodule
    """
    return _check(model, f"P=? [F numbat={home}]", acyclic=True)


def ladders(board: Board) -> Answer:
    """One command that looks the jump up: Storm builds this faster than a command a square."""
    finish, jumps, period = board
    climbs = sorted((a, b - a) for a, b in jumps.items() if a < (period or finish))
    rolls = []
    for face in range(1, 7):
        climb = _look_up(f"mod(s+{face}, {period})" if period else f"s+{face}", climbs)
        rolls.append(f"1/6: (s'=s+{face}>{finish} ? s : s+{face}+{climb})")
    model = f"""
        dtmc
        module ladders
            s: [0..{finish}] init 0;
            [] s<{finish} -> {" + ".join(rolls)};
        endmodule
        rewards true: 1; endrewards
    """
    return _check(model, f"R=? [F s={finish}]")


def grid(side: int) -> Answer:
    inside = f"x>0 & x<={side} & y>0 & y<={side}"
    model = f"""
        dtmc
        module grid
            x: [0..{side + 1}] init {side // 2};
            y: [0..{side + 1}] init {side // 2};
            [] {inside} -> 1/4: (x'=x+1) + 1/4: (x'=x-1) + 1/4: (y'=y+1) + 1/4: (y'=y-1);
        endmodule
        rewards true: 1; endrewards
    """
    return _check(model, f"R=? [F !({inside})]")


def ruin(goal: int) -> Answer:
    model = f"""
        dtmc
        module ruin
            n: [0..{goal}] init {goal // 2};
            [] n>0 & n<{goal} -> 18/37: (n'=n+1) + 19/37: (n'=n-1);
        endmodule
    """
    return _check(model, f"P=? [F n={goal}]")


def solve_duel(board: Board, places: int) -> Answer:
    """In floats, by Storm's sound mode, which bounds the error of its iteration."""
    finish, jumps, _ = board
    climbs = sorted((a, b - a) for a, b in jumps.items())
    lines = ["dtmc", "module duel", "turn: [0..1] init 0;"]
    lines += [f"{square}: [0..{finish}] init 0;" for square in "ab"]
    for turn, s in enumerate("ab"):
        rolls = [
            f"1/6: (turn'=1-turn) & "
            f"({s}'={s}+{face}>{finish} ? {s} : {s}+{face}+{_look_up(f'{s}+{face}', climbs)})"
            for face in range(1, 7)
        ]
        lines.append(f"[] turn={turn} & a<{finish} & b<{finish} -> {' + '.join(rolls)};")
    return _check("\n".join([*lines, "endmodule"]), f"P=? [F a={finish}]", places=places)


def chutes(places: int) -> Answer:
    return solve_duel(tiled(100), places)


def left_center_right(players: int, places: int) -> Answer:
    """In sound mode too. A player with no chips rolls no dice."""
    chips = [f"c{seat}" for seat in range(players)]
    playing = " + ".join(f"min({held}, 1)" for held in chips) + " > 1"
    lines = ["dtmc", "module lcr", f"turn: [0..{players - 1}] init 0;"]
    lines += [f"{held}: [0..{3 * players}] init 3;" for held in chips]
    for seat, dice in product(range(players), range(4)):
        after = (seat + 1) % players
        own, left, right = chips[seat], chips[after], chips[seat - 1]
        throws = Counter(tuple(map(faces.count, "LCR")) for faces in product("LCR...", repeat=dice))
        rolls = [
            f"{weight}/{6**dice}: (turn'={after}) & ({own}'={own}-{a + b + c}) & "
            f"({left}'={left}+{a}) & ({right}'={right}+{c})"
            for (a, b, c), weight in throws.items()
        ]
        lines.append(f"[] turn={seat} & min({own}, 3)={dice} & {playing} -> {' + '.join(rolls)};")
    won = " & ".join(f"{held}=0" for held in chips[1:])
    return _check("\n".join([*lines, "endmodule"]), f"P=? [F {won}]", places=places)


def box(tiles: int, sides: int) -> Answer:
    numbers, rolls = range(1, tiles + 1), ways(f"2d{sides}")
    sizes = [size for size in numbers if sum(numbers[:size]) <= max(rolls)]
    moves = [move for size in sizes for move in combinations(numbers, size) if sum(move) in rolls]
    throw = " + ".join(f"{weight}/{sides**2}: (roll'={roll})" for roll, weight in rolls.items())
    lines = ["mdp", "module box", f"roll: [0..{max(rolls)}] init 0;"]
    lines += [f"up{tile}: bool init true;" for tile in numbers]
    lines.append(f"[] roll=0 -> {throw};")
    for move in moves:
        up = " & ".join(f"up{tile}" for tile in move)
        shut = " & ".join(f"(up{tile}'=false)" for tile in move)
        lines.append(f"[] roll={sum(move)} & {up} -> (roll'=0) & {shut};")
    won = " & ".join(f"!up{tile}" for tile in numbers)
    return _check("\n".join([*lines, "endmodule"]), f"Pmax=? [F {won}]")


solve_box = box


def yahtzee(boxes: int) -> Answer:
    """In sound mode. Dice are rolled and picked up one at a time, which keeps the model small."""
    faces = range(1, 7)
    held = " + ".join(f"n{face}" for face in faces)
    clear = " & ".join(f"(n{face}'=0)" for face in faces)
    full = " & ".join(f"!open{box}" for box in faces[:boxes])
    throw = " + ".join(f"1/6: (n{face}'=n{face}+1) & (rolling'={held}<4)" for face in faces)
    lines = ["mdp", "module yahtzee", "rolling: bool init true;", "rerolls: [0..2] init 2;"]
    lines += [f"n{face}: [0..5] init 0;" for face in faces]
    lines += [f"open{box}: bool init true;" for box in faces[:boxes]]
    lines.append(f"[] rolling & !({full}) -> {throw};")
    lines.append(f"[] !rolling & {held}<5 -> (rolling'=true) & (rerolls'=rerolls-1);")
    lines += [f"[] !rolling & rerolls>0 & n{face}>0 -> (n{face}'=n{face}-1);" for face in faces]
    lines += [
        f"[score{box}] !rolling & {held}=5 & open{box} -> "
        f"(open{box}'=false) & (rolling'=true) & (rerolls'=2) & {clear};"
        for box in faces[:boxes]
    ]
    lines += ["endmodule", "rewards"]
    lines += [f"[score{box}] true: {box}*n{box};" for box in faces[:boxes]]
    return _check("\n".join([*lines, "endrewards"]), f"Rmax=? [F {full}]", places=10)


def cards(sides: int, places: int) -> Answer:
    numbers, rolls = range(1, 2 * sides + 1), hands(f"2d{sides}")
    throw = " + ".join(f"{n}/{sides**2}: (x'={x}) & (y'={y})" for (x, y), n in rolls.items())
    lines = [f"{die}: [0..{sides}] init 0;" for die in "xy"]
    lines += [f"up{card}: bool init true;" for card in numbers]
    lines.append(f"[roll] x=0 -> {throw};")
    lines += [
        f"[] x={card} | y={card} | x+y={card} -> (up{card}'=!up{card}) & (x'=0) & (y'=0);"
        for card in numbers
    ]
    return _fewest_rolls(lines, " & ".join(f"!up{card}" for card in numbers), places)


def bearing_off(checkers: int, places: int) -> Answer:
    """One checker moves at a time. The die x is still to be played n times, and y once."""
    points = range(1, 7)
    throw = " + ".join(
        f"{weight}/36: (x'={x}) & " + ("(n'=4)" if x == y else f"(n'=1) & (y'={y})")
        for (x, y), weight in hands("2d6").items()
    )
    lines = ["x: [0..6] init 0;", "y: [0..6] init 0;", "n: [0..4] init 0;"]
    lines += [f"c{point}: [0..{6 * checkers}] init {checkers};" for point in points]
    lines.append(f"[roll] x=0 -> {throw};")
    for point, die in product(points, points):
        higher = points[point:] if die > point else ()
        legal = " & ".join([f"c{point}>0", *(f"c{other}=0" for other in higher)])
        move = f"(c{point}'=c{point}-1)"
        if point > die:
            move += f" & (c{point - die}'=c{point - die}+1)"
        spend = "(x'=n>1 ? x : y) & (n'=n>1 ? n-1 : min(y, 1)) & (y'=0)"
        lines.append(f"[] x={die} & {legal} -> {move} & {spend};")
        lines.append(f"[] y={die} & {legal} -> {move} & (y'=0);")
    return _fewest_rolls(lines, " & ".join(f"c{point}=0" for point in points), places)


def _fewest_rolls(module: list[str], done: str, places: int) -> Answer:
    """In sound mode. The mean is negated, since our games count each roll as a gain of −1."""
    lines = ["mdp", "module game", *module, "endmodule", "rewards [roll] true: 1; endrewards"]
    answer = _check("\n".join(lines), f"Rmin=? [F {done}]", places=places)
    return answer._replace(value=-cast(Fraction, answer.value))


def _look_up(key: str, table: list[tuple[int, int]]) -> str:
    """A binary search of a sorted table, as an expression. A missing key gives 0."""
    if len(table) == 1:
        return f"({key}={table[0][0]} ? {table[0][1]} : 0)"
    low, high = table[: len(table) // 2], table[len(table) // 2 :]
    return f"({key}<{high[0][0]} ? {_look_up(key, low)} : {_look_up(key, high)})"


def _check(source: str, question: str, *, acyclic: bool = False, places: int = 0) -> Answer:
    started = time.process_time()
    with TemporaryDirectory() as folder:
        path = Path(folder, "game.prism")
        path.write_text(source, encoding="utf-8")
        program = stormpy.parse_prism_program(str(path))
    [formula] = stormpy.parse_properties(question, program)
    model = stormpy.build_model[float if places else stormpy.Rational](program, [formula])
    building = time.process_time() - started
    settings = sound() if places else exact()
    if places:
        for solver in settings.solver().native(), settings.solver().min_max():
            solver.precision = stormpy.Rational(f"1/{10**places}")
            solver.relative_termination_criterion = False
    if acyclic:
        settings.solver().set_linear_equation_solver_type(EquationSolverType.ACYCLIC)
    result = stormpy.model_checking(model, formula, only_initial_states=True, environment=settings)
    sys.set_int_max_str_digits(0)  # Storm's answer comes as text, and can be longer than the limit
    value = Fraction(str(result.get_value(model.initial_states[0])))
    return Answer(value, model.nr_states, building)
