"""Rules as tables, and the three propagators that read them. The solver and the grader share these.

`tables.py` lowers a puzzle's rules to rows of `Part`, `parts.py` takes them up in a kernel, and
`narrow.py` says what one part rules out. No rule compiles anything of its own.
"""
