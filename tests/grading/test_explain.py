"""The words hold up when a reader checks them against the pencil marks."""

import re

import pytest

from factory import explain
from factory.errors import FactoryError
from factory.puzzle.stack import to_texts
from factory.puzzle.variant import CLASSIC
from tests.grading import plain
from tests.grading.examples import EXAMPLES

CELLS = {CLASSIC.cell_name(cell): cell for cell in range(81)}
HOUSE_NAMED = {house.name: house.cells for house in CLASSIC.houses()}
LINK = re.compile(
    r"(?P<verb>Suppose|Then) (?P<cell>r\dc\d) is (?P<off>not )?(?P<digit>\d)"
    r"(?:, its last candidate|, the last place in (?P<house>\w+ \d))?(?:, so (?P<removals>.*))?"
)


def removals(text):
    """The candidates in `r1c2 and r1c3 are not 5, and r2c2 is not 3 or 4`."""
    groups = re.findall(r"((?:r\dc\d(?:, | and )?)+) (?:is|are) not (\d(?:(?:, | or )\d)*)", text)
    return {
        (CELLS[name], int(digit))
        for names, digits in groups
        for name in re.findall(r"r\dc\d", names)
        for digit in re.findall(r"\d", digits)
    }


def follow(sentences, board, known=frozenset()):
    """Check each link, and return the statements that each supposition led to."""
    cases, inner = [], None
    for sentence in sentences:
        if sentence == "Now an inner chain begins":
            inner = follow(sentences, board, cases[-1])
        elif sentence.startswith("The inner chain ends"):
            cell, negation, digit = re.search(r"(r\dc\d) is (not )?(\d)$", sentence).groups()
            conclusion = (CELLS[cell], int(digit), not negation)
            assert len(cases) > 1 or is_contradictory(cases[0])
            assert len(cases) == 1 or all(conclusion in case for case in cases)
            known |= {conclusion}
            return conclusion
        elif sentence.startswith("Therefore"):
            assert inner[2]
            assert all(cell == inner[0] and it != inner[1] for cell, it in removals(sentence))
            cases[-1] |= {(*candidate, False) for candidate in removals(sentence)}
        elif sentence.startswith("Now "):
            check_pattern(sentence, board, cases[-1])
            cases[-1] |= {(*candidate, False) for candidate in removals(sentence)}
        if not sentence.startswith(("Suppose", "Then")):
            continue
        link = LINK.fullmatch(sentence)
        cell, digit = CELLS[link["cell"]], int(link["digit"])
        assert digit in board[cell]
        if link["verb"] == "Suppose":
            cases.append({*known})
        elif link["house"]:
            others = {*board.places(HOUSE_NAMED[link["house"]], digit)} - {cell}
            assert {(other, digit, False) for other in others} <= cases[-1], sentence
        else:
            assert {(cell, other, False) for other in board[cell] - {digit}} <= cases[-1], sentence
        cases[-1].add((cell, digit, not link["off"]))
        for rival, its_digit in removals(link["removals"] or ""):
            assert rival in board.peers[cell] if its_digit == digit else rival == cell, sentence
            cases[-1].add((rival, its_digit, False))
    return cases


def is_contradictory(case):
    return any((cell, digit, not on) in case for cell, digit, on in case)


def check_pattern(sentence, board, known):
    """What a pattern inside a net says is confined really is, after the removals so far."""
    left = {
        (cell, digit)
        for cell in board
        for digit in board[cell]
        if (cell, digit, False) not in known
    }
    if naked := re.match(r"Now (r\dc\d) and (r\dc\d) can hold only (\d) and (\d)", sentence):
        cells = {CELLS[naked[1]], CELLS[naked[2]]}
        assert {digit for cell, digit in left if cell in cells} <= {int(naked[3]), int(naked[4])}
        return
    base, digits, cover = re.match(r"Now in (.*?), (.*) can go only in (.*?),", sentence).groups()
    for cell, digit in left:
        assert cell in cells_in(cover) or cell not in cells_in(base) or str(digit) not in digits


def cells_in(words):
    """`row 4`, `rows 4 and 7` or `r1c2 and r1c3`."""
    if named := re.findall(r"r\dc\d", words):
        return {CELLS[name] for name in named}
    kind = words.split()[0].removesuffix("s")
    return {cell for number in re.findall(r"\d", words) for cell in HOUSE_NAMED[f"{kind} {number}"]}


def test_every_link_of_every_chain_and_net_follows(varied):
    endings = set()
    for puzzle in varied:
        for step, board in plain.replay(puzzle):
            if "Suppose" not in step.text:
                continue
            cases = follow(iter(step.text.split(". ")), board)
            ending = re.findall("Every case|That makes|That contradicts|is a loop", step.text)[-1]
            endings.add(ending)
            if ending == "Every case":
                assert all(step.facts.effects[0] in case for case in cases)
            elif ending != "is a loop":
                assert is_contradictory(*cases)
    assert len(endings) == 4


def test_each_text_ends_by_stating_the_effect(varied):
    seen = set()
    for puzzle in varied:
        for step in explain(puzzle):
            conclusion = step.text.rpartition(". So ")[2]
            cell, digit, placed = step.facts.effects[0]
            if placed:
                assert conclusion == f"{CLASSIC.cell_name(cell)} is {digit}."
            else:
                assert removals(conclusion) == {effect[:2] for effect in step.facts.effects}
            seen.add(placed)
    assert seen == {True, False}


@pytest.mark.parametrize(
    "technique", ["pointing", "claiming", "hidden-pair", "x-wing", "naked-pair"]
)
def test_a_pattern_is_named_by_its_own_cells_and_digits(technique):
    checked = 0
    for step, board in plain.replay(EXAMPLES[technique][0]):
        if step.technique == technique:
            check_pattern(f"Now {step.text[0].lower()}{step.text[1:]}", board, set())
            checked += 1
    assert checked


def test_a_chain_with_two_strong_links_is_called_by_its_name(made):
    opening = re.compile(r"This is a (.*) on (\d), in (\w+ \d) and (\w+ \d)\.")
    seen = set()
    for puzzle in to_texts(made.puzzles[:400]):
        for step, board in plain.replay(puzzle):
            if not (match := opening.match(step.text)):
                assert step.technique != "x-chain" or step.rating > 6.6
                continue
            name, digit, *houses = match.groups()
            kinds = sorted(house.split()[0] for house in houses)
            one, other = (board.places(HOUSE_NAMED[house], int(digit)) for house in houses)
            assert len(one) == len(other) == 2
            joints = {
                house.split()[0]
                for house, cells in HOUSE_NAMED.items()
                if house not in houses and {*one} & {*cells} and {*other} & {*cells}
            }
            if name == "skyscraper":
                assert kinds in (["row"] * 2, ["column"] * 2) and joints - {"box"}
            elif name == "two-string kite":
                assert kinds == ["column", "row"] and "box" in joints
            seen.add(name)
    assert seen == {"skyscraper", "two-string kite", "turbot fish"}


@pytest.mark.parametrize("puzzle", ["." * 81, "11" + "." * 79])
def test_only_a_unique_puzzle_is_explained(puzzle):
    with pytest.raises(FactoryError, match=r"several solutions|twice in"):
        explain(puzzle)
