"""From whatever people bring to puzzles. Each part calls only those below it.

Whatever looks like a grid, a link or a rule ends as a puzzle or as a reported fault.

reader      a source (a path, a list, an open file) to records
record      boards to checked records
files       bytes: the table of formats, which are told apart by content alone
values      the boards in lists and mappings, as JSON, XML, tables and Python callers hold them
text        the boards in lines: one to a line, in the rows of a table, or as a grid
programs    other programs' notations: links, saved games, ipuz, f-puzzles, SudokuPad and Solo
companions  boards that belong to a neighbour: solutions, maps of regions, overlapping grids
fields      what a record says beside its board: its kind, a game in progress and, in `rules`, rules
board       what every reader hands back, with one of the `faults` if there is one

Beside them, `pattern` reads the places of clues, `play` reads a player's entries and marks, and
`shapes` gives an answer the shape of the value that was read.
"""
