"""The kernel cache, tried on a tiny copy of the package so that compiling is quick."""

import ast
import os
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

from factory.compiled.cache import BUILT_ON, sources

PACKAGE = Path(__file__).parents[2] / "factory"
CALLEE = "from factory.compiled.jit import kernel\n@kernel\ndef answer():\n    return {}\n"
CALLER = """
from factory.compiled.jit import entry_kernel
from factory.engine.classic.callee import answer
@entry_kernel
def ask():
    return answer()
"""
PROGRAM = """
import logging; logging.basicConfig(level=20)
from factory.stats.sampling.caller import ask
print(ask(), sum(ask.stats.cache_misses.values()))
"""
MEASURER = """
from factory.compiled.jit import entry_kernel
@entry_kernel
def room(records):
    return len(records[0].slots)
"""
MEASURING = """
import numpy as np
from factory.stats.sampling.measurer import room
print(*(room(np.zeros(1, [("slots", "i8", length)])) for length in {}))
print(len({{version.fndesc.mangled_name for version in room.overloads.values()}}))
"""
INTERRUPTED = """
import signal
from llvmlite.binding import ExecutionEngine
from factory.stats.sampling.caller import ask
usual = ExecutionEngine._find_module_ptr
def once(*arguments):
    ExecutionEngine._find_module_ptr = usual
    signal.raise_signal(signal.SIGINT)
    return usual(*arguments)
ExecutionEngine._find_module_ptr = once
try:
    ask()
except KeyboardInterrupt:
    print("stopped", ask())
"""


class Copy:
    """Just the cache and two kernels, of which one calls the other across packages."""

    def __init__(self, home):
        self.home, self.cache = home, home / "cache"
        shutil.copytree(PACKAGE / "compiled", home / "factory" / "compiled")
        self.write("__init__.py", "")
        self.write("engine/classic/callee.py", CALLEE.format(1))
        self.write("stats/sampling/caller.py", CALLER)

    def write(self, name, source):
        path = self.home / "factory" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")

    def start(self, program=PROGRAM):
        environment = os.environ | {"SUDOKU_FACTORY_CACHE": str(self.cache)}
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        line = [sys.executable, "-c", program]
        return subprocess.Popen(line, cwd=self.home, env=environment, text=True, **pipes)

    def run(self, process=None):
        """The answer, and whether it had to be compiled."""
        process = process or self.start()
        output, messages = process.communicate()
        assert process.returncode == 0, messages
        answer, compilations = map(int, output.split())
        assert "Compiling" in messages or not compilations
        return answer, compilations > 0


@pytest.fixture(scope="module")
def first_starts(tmp_path_factory):
    copy = Copy(tmp_path_factory.mktemp("first"))
    return copy.cache, [copy.run(process) for process in (copy.start(), copy.start())]


@pytest.fixture
def warm(first_starts, tmp_path):
    shutil.copytree(first_starts[0], tmp_path / "cache")
    return Copy(tmp_path)


def test_of_two_first_starts_only_one_compiles(first_starts):
    assert sorted(first_starts[1]) == [(1, False), (1, True)]


def test_an_edit_to_a_callee_is_noticed_and_other_edits_are_not(warm):
    warm.write("stats/report.py", "")
    assert warm.run() == (1, False)
    warm.write("engine/classic/callee.py", CALLEE.format(2))
    assert warm.run() == (2, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda code: code[:1024] + bytes(512) + code[1536:],
        lambda code: code[:2000] + bytes([code[2000] ^ 4]) + code[2001:],
        lambda code: b"",
    ],
    ids=["a zeroed block", "a flipped bit", "an empty file"],
)
def test_a_damaged_kernel_is_compiled_again_once(warm, damage):
    (path,) = warm.cache.rglob("*.kernel")
    path.write_bytes(damage(path.read_bytes()))
    assert [warm.run(), warm.run()] == [(1, True), (1, False)]


def test_stale_folders_go_but_not_those_in_use_or_of_others(warm):
    stale = warm.cache / f"factory.grading-{'0' * 16}"
    recent, foreign = warm.cache / f"factory.grading-{'1' * 16}", warm.cache / "notes"
    for folder in (stale, recent, foreign):
        folder.mkdir()
        (folder / "content").touch()
    (ours,) = warm.cache.glob("factory.engine.classic-*")
    (ours / "content").touch()
    for folder in (stale, foreign, ours):
        os.utime(folder, (time.time() - 30 * 86400,) * 2)
    next(warm.cache.rglob("*.kernel")).unlink()
    assert warm.run() == (1, True)
    assert {path.parent for path in warm.cache.glob("*/content")} == {recent, foreign, ours}


def test_versions_of_a_kernel_from_different_starts_share_no_symbol(tmp_path):
    """Whatever LLVM has not inlined would be linked to the version that was loaded first."""
    copy = Copy(tmp_path)
    copy.write("stats/sampling/measurer.py", MEASURER)
    starts = [copy.start(MEASURING.format(it)).communicate()[0] for it in ([3], [5], [3, 5])]
    assert starts == ["3\n1\n", "5\n1\n", "3 5\n2\n"]


def test_ctrl_c_in_one_of_the_compilers_callbacks_ends_the_call_and_the_next_works(tmp_path):
    assert Copy(tmp_path).start(INTERRUPTED).communicate() == ("stopped 1\n", "")


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    copy = Copy(tmp_path)
    copy.cache = tmp_path / "factory" / "__init__.py" / "cache"
    assert copy.run() == (1, True)


# What is baked into a kernel, found by following the names in its body through the sources.


@cache
def definitions(path):
    """For each name at the top of a module, the statements that give it its value."""
    found = {}
    for statement in ast.parse(path.read_bytes()).body:
        if isinstance(statement, ast.ImportFrom):
            names = [alias.asname or alias.name for alias in statement.names]
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names = [statement.name]
        else:
            stores = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            names = [node.id for node in stores if isinstance(node.ctx, ast.Store)]
        for name in names:
            found.setdefault(name, []).append(statement)
    return found


def file_of(module):
    path = PACKAGE.parent.joinpath(*module.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next(filter(Path.exists, files), None)


def names_read(node):
    """Each with its attribute, or None. Annotations and errors play no part in a value."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        yield node.value.id, node.attr
    elif isinstance(node, ast.Name):
        yield node.id, None
    elif not isinstance(node, ast.Raise):
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                    yield from names_read(child)


def follow(path, name, attribute, seen):
    """Add to `seen` this name and all that its value is made from."""
    if name in ("RULES", "parse_rules"):  # a rule reaches kernels only as their arguments
        return
    if name not in definitions(path) or (path, name, attribute) in seen:
        return
    seen.add((path, name, attribute))
    for statement in definitions(path)[name]:
        if not isinstance(statement, ast.ImportFrom):
            for used in names_read(statement):
                follow(path, *used, seen)
        elif statement.module.startswith("factory"):
            (original,) = {one.name for one in statement.names if name == (one.asname or one.name)}
            if module := file_of(f"{statement.module}.{original}"):
                follow(module, attribute, None, seen)
            else:
                follow(file_of(statement.module), original, None, seen)


def entry_kernels():
    for path in sorted(PACKAGE.rglob("*.py")):
        for name, statements in definitions(path).items():
            for statement in statements:
                if any(used == "entry_kernel" for used, _ in names_read(statement)):
                    yield path, name


def test_each_packages_key_covers_what_its_kernels_are_made_from():
    missed, met = {}, set()
    for path, name in entry_kernels():
        package = path.parent.relative_to(PACKAGE).as_posix()
        if package != "compiled":
            assert package in BUILT_ON
            follow(path, name, None, seen := set())
            files = {file for file, _, _ in seen}
            met |= files
            for file in files - set(sources(package)):
                missed.setdefault(package, set()).add(file.relative_to(PACKAGE).as_posix())
    assert {PACKAGE / "compiled/lanes.py", PACKAGE / "puzzle/scale.py"} <= met
    assert missed == {}
