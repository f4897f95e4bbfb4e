"""Inner chains and nets, written down with what they remove.

Many assumptions lead to the same reduced marks, in one step and in the next. So each *batch*, which
is all that one technique finds on some marks, is kept under a hash of them.
"""

import numpy as np

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.compiled.rng import scramble
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.hint import NO_HOUSE, Hint, clear, remove_from_cell
from factory.grading.board.marks import ON, Marks, cell_of, digit_of
from factory.grading.nets.nets import CELL, REGION
from factory.grading.nets.propagation import (
    ASSUMED,
    BY_PATTERN,
    IN_CELL,
    NESTED,
    PROOF,
    UNKNOWN,
    WEIGHT,
    Trail,
    add_node,
    rest_on_pattern,
    rest_on_removals,
)

# A batch is its number of proofs and the place of the first. A proof is these words, its links and
# its removals. A link is a statement, its trigger and its reason; after one that a pattern or
# a chain gave come the four words of its pattern, as in a trail.
TECHNIQUE, FORM, REGION_HOUSE, COMPLEXITY, CONCLUSION, LINKS_END, END, HEAD = range(8)
CLAIM, TRIGGER, REASON, LINK = range(4)
PATTERN_WORDS = 4
NO_BATCH = 0  # it has no proofs, and so does a search that finds no room

_WORDS = 1 << 24
_LONGEST_BATCH = 1 << 21
_KEYS = 1 << 18


class Proofs(Record):
    is_wordy: int  # whether to keep the links that only an explanation needs
    end: int
    stored: int
    proof: int  # the one being written
    keys: Ints = array(_KEYS)
    batches: Ints = array(_KEYS)
    words: Ints = array(_WORDS, of=np.int32)


@kernel
def forget(proofs: Proofs) -> None:
    for slot in range(_KEYS):
        proofs.keys[slot] = 0
    proofs.end, proofs.stored = 1, 0


@inline_kernel
def is_crowded(proofs: Proofs) -> bool:
    return proofs.end > _WORDS * 5 // 8 or proofs.stored > _KEYS // 2


@inline_kernel
def has_room(proofs: Proofs) -> bool:
    """Whether another proof is sure to fit."""
    return proofs.end < _WORDS - _LONGEST_BATCH


@kernel
def look_up(marks: Marks, proofs: Proofs, technique: int) -> tuple[int, bool]:
    """The batch for a technique on these marks, and whether it is new, for the caller to fill."""
    mixed = np.uint64(0)
    for cell in range(geometry_of(marks).cells):
        mixed += scramble(
            (2 * technique + proofs.is_wordy) << 48 | cell << 32 | marks.candidates[cell]
        )
    key = np.int64(mixed) | 1
    slot = key >> 1 & _KEYS - 1
    while proofs.keys[slot] and proofs.keys[slot] != key:
        slot = slot + 1 & _KEYS - 1
    if proofs.keys[slot]:
        return proofs.batches[slot], False
    if proofs.end > _WORDS - 2 * _LONGEST_BATCH or proofs.stored > _KEYS * 7 // 8:
        return NO_BATCH, False
    proofs.keys[slot], proofs.batches[slot] = key, proofs.end
    proofs.stored += 1
    write(proofs, 0)
    write(proofs, 0)
    return proofs.batches[slot], True


@inline_kernel
def write(proofs: Proofs, word: int) -> None:
    proofs.words[proofs.end] = word
    proofs.end += 1


@inline_kernel
def _read(proofs: Proofs, place: int) -> int:
    return np.int64(proofs.words[place])  # type: ignore[return-value]


@kernel
def begin_proof(
    proofs: Proofs, batch: int, technique: int, complexity: int, conclusion: int
) -> None:
    if proofs.words[batch] == 0:
        proofs.words[batch + 1] = proofs.end
    proofs.words[batch] += 1
    proof = proofs.proof = proofs.end
    proofs.words[proof + TECHNIQUE], proofs.words[proof + COMPLEXITY] = technique, complexity
    proofs.words[proof + CONCLUSION] = conclusion
    proofs.words[proof + FORM], proofs.words[proof + REGION_HOUSE] = 0, NO_HOUSE
    proofs.end += HEAD


@inline_kernel
def write_link(proofs: Proofs, claim: int, trigger: int, reason: int) -> None:
    """A weak link rests on no removal, so the search can do without it."""
    if claim & ON or reason <= BY_PATTERN or proofs.is_wordy:
        write(proofs, claim)
        write(proofs, trigger)
        write(proofs, reason)


@kernel
def end_proof(proofs: Proofs, left: Ints, doomed: Hint) -> None:
    """Write the removals in `doomed`, as far as they are among the candidates `left`."""
    proofs.words[proofs.proof + LINKS_END] = proofs.end
    for index in range(doomed.count):
        claim = doomed.effects[index]
        if left[cell_of(claim)] >> digit_of(claim) & 1:
            left[cell_of(claim)] ^= 1 << digit_of(claim)
            write(proofs, claim)
    proofs.words[proofs.proof + END] = proofs.end


@kernel
def removes_more(marks: Marks, left: Ints, doomed: Hint, conclusion: int) -> bool:
    """Put a conclusion's removals in `doomed`, and say whether any is still `left`."""
    cell, digit = cell_of(conclusion), 1 << digit_of(conclusion)
    digits = ~digit if conclusion & ON else digit
    clear(doomed)
    remove_from_cell(marks, doomed, cell, digits)
    return left[cell] & digits != 0


@kernel
def add_removals(marks: Marks, trail: Trail, proofs: Proofs, batch: int) -> bool:
    """Queue all that a batch removes from the trail's marks, which began as `marks`."""
    words = proofs.words
    proof = _read(proofs, batch + 1)
    for _ in range(words[batch]):
        for place in range(words[proof + LINKS_END], words[proof + END]):
            if add_node(trail, _read(proofs, place), UNKNOWN, BY_PATTERN - NESTED):
                node, trail.is_nested = trail.size, True
                trail.heavy[node >> 6] |= 1 << (node & WORD - 1)
                trail.patterns[node, PROOF] = proof
                trail.patterns[node, WEIGHT] = words[proof + COMPLEXITY]
                _rest_on_proof(marks, trail, proofs, proof)
        proof = _read(proofs, proof + END)
    return words[batch] > 0


@kernel
def _rest_on_proof(marks: Marks, trail: Trail, proofs: Proofs, proof: int) -> None:
    """Make the last node rest on the removals that opened the strong links of its proof."""
    words, place = proofs.words, proof + HEAD
    while place < words[proof + LINKS_END]:
        if words[place + REASON] == BY_PATTERN - NESTED:  # its own links can only be plain
            inner = _read(proofs, place + LINK + PROOF)
            for link in range(inner + HEAD, words[inner + LINKS_END], LINK):
                _rest_on_link(marks, trail, proofs, inner, link)
        else:
            _rest_on_link(marks, trail, proofs, proof, place)
        place += LINK + PATTERN_WORDS * (words[place + REASON] <= BY_PATTERN)


@kernel
def _rest_on_link(marks: Marks, trail: Trail, proofs: Proofs, proof: int, link: int) -> None:
    geo, words = geometry_of(marks), proofs.words
    claim, reason = _read(proofs, link + CLAIM), _read(proofs, link + REASON)
    if reason <= BY_PATTERN:
        pattern = trail.patterns[UNKNOWN]  # no node's
        for part in range(PATTERN_WORDS):
            pattern[part] = words[link + LINK + part]
        rest_on_pattern(marks, trail, BY_PATTERN - reason, pattern)
        return
    if reason == ASSUMED and words[proof + FORM] in (CELL, REGION):  # these are all its cases
        reason = IN_CELL if words[proof + FORM] == CELL else _read(proofs, proof + REGION_HOUSE)
    if claim & ON and reason == IN_CELL:
        cell = cell_of(claim)
        rest_on_removals(marks, trail, geo.houses_of[cell, 0], geo.bits_of[cell, 0], geo.all_digits)
    elif claim & ON and reason != ASSUMED:
        digit = digit_of(claim)
        rest_on_removals(marks, trail, reason, marks.places[reason, digit], 1 << digit)
