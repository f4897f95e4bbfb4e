"""A site of static files on which puzzles are played.

build.py    the command `site`: which puzzles, under which numbers
folder.py   what may be replaced in the site's folder, and the writing
pages.py    the front page, and a page for each puzzle, from the templates beside it
picture.py  a `Figure` as layers of SVG, in the colours of site.css
clashes.py  a puzzle's rules as tables, in which the script looks digits up
hints.py    its solve path as data
script/     the player, which knows no rule and solves nothing
"""
