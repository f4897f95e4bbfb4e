"""Puzzles that the factory made, as pages of a site."""

from functools import cache

from factory import Puzzle, solve
from factory.site.pages import Page

PUZZLES = {
    "classic": "4...5..6......4.1.1..38.4.25.8....9.2.......8.4....2.17.4.32..6.9.5......3..1...4",
    "killer": (
        f"{'.' * 81} variant=killer cages=15=r1c1+r2c1+r3c1 10=r1c2+r2c2 7=r1c3+r1c4"
        " 28=r1c5+r1c6+r2c5+r2c6 13=r1c7+r2c7+r2c8+r2c9 9=r1c8+r1c9 10=r2c3+r2c4 6=r3c2+r3c3"
        " 11=r3c4+r3c5 14=r3c6+r3c7+r4c6 24=r3c8+r3c9+r4c8+r4c9 13=r4c1+r4c2+r5c1 9=r4c3+r4c4"
        " 12=r4c5+r5c5+r6c5 18=r4c7+r5c6+r5c7+r5c8 24=r5c2+r5c3+r5c4+r6c3 18=r5c9+r6c8+r6c9"
        " 23=r6c1+r6c2+r7c1+r7c2 16=r6c4+r7c3+r7c4 9=r6c6+r6c7 11=r7c5+r7c6 9=r7c7+r7c8"
        " 18=r7c9+r8c9+r9c9 24=r8c1+r8c2+r8c3+r9c3 18=r8c4+r8c5+r9c4+r9c5 11=r8c6+r8c7"
        " 6=r8c8+r9c8 7=r9c1+r9c2 12=r9c6+r9c7"
    ),
    "thermo": (
        ".4...9..1....6..................4.1..21...45..6.2..................7....5..9...3."
        " variant=thermo constraints=thermo r2c4 r3c4 r3c3 r3c2 r2c2; thermo r3c9 r2c9 r2c8 r2c7;"
        " thermo r5c2 r4c2 r3c1; thermo r6c4 r7c3 r6c2 r5c1 r4c1; thermo r6c9 r7c9 r7c8; thermo"
        " r7c1 r8c2 r9c3 r9c4; thermo r7c5 r6c5 r5c4 r4c4 r4c5; thermo r9c9 r9c8 r8c8 r8c7 r7c7"
        " r6c8 r5c9"
    ),
    "small": "..3.6..4.5....4.5..2.3....2.4..6.2.. size=6",
    "sixteen": (
        "...F.9B.5.DC.7..3.5...A.....DC..89A.17FC.........C..3...A4F2...9..G.CB......4..1DF9...32"
        "8...56..14.....76..D.E...7....D19...2.AC2A.G...81F....C...4.F..3D.....78..D9...5C7...4BA"
        "7..C......EG.5..9...52CE...7..8.........2E59.34B..E3.....6...G.D..F.73.B.GA.1... size=16"
    ),
    "samurai": (
        "7.....1.893...65....56....45.831..69618...2...2..9.......8.25.....76.1..25............9."
        "2......3.1........96.......9..51.........5...3.......6...819..1..4.7...8.......5..31..2."
        ".....7.....3......9..63..5.......6...9.1..4..917...2.......8...3.........91..6.......26."
        ".......1.7......1.8............26..5.14.....24.3.......5..4...3...84752..813.96....81..."
        ".83...711.7.....2 variant=samurai"
    ),
}


@cache
def page_of(name):
    puzzle = Puzzle(PUZZLES[name])
    return Page(str(list(PUZZLES).index(name) + 1), puzzle, solve(puzzle), "hard")
