"""What each candidate turns off by static links, worked out for all of them at once.

Under an assumption there may be no solution to lean on, so this does without. It only says where
chains are; their proofs come from searches in the scale's order.
"""

from factory.compiled.jit import inline_kernel, kernel
from factory.compiled.records import Ints, Record, array
from factory.grading.board.capacity import WORD
from factory.grading.board.dispatch import geometry_of
from factory.grading.board.geometry import Geometry
from factory.grading.board.marks import Marks, cell_of, digit_of
from factory.grading.nets.sweep import Graph, full_groups, groups_of


class Closure(Record):
    strong: Ints = array("cells")  # the digits that have a strong link
    link_count: int
    links: Ints = array("links", 2)  # the strong ones, both ways: from, to
    pairs: Ints = array(2, "pairs", 2)  # a candidate, with or without one, and a rival with one
    pair_counts: Ints = array(2)
    is_linked: Ints = array("nodes")
    onward: Ints = array("nodes")  # what is turned off if it is off
    members: Ints = array("groups")
    off: Ints = array("node_words", "nodes")  # [word, number]: the candidates that it turns off


@kernel
def close(marks: Marks, graph: Graph, closure: Closure) -> None:
    """Fill `strong` and `off`, for a graph that was built from these marks."""
    geo = geometry_of(marks)
    _list_links(geo, graph, closure)
    for word in range(graph.count // WORD + 1):
        off = closure.off[word]
        _turn_off_rivals(geo, graph, closure, word)
        while _pass_on(closure, off, 1):
            pass
        _pass_on(closure, off, 0)


@inline_kernel
def turns_off(closure: Closure, number: int, other: int) -> bool:
    return closure.off[other >> 6, number] >> (other & WORD - 1) & 1 != 0


@inline_kernel
def _list_links(geo: Geometry, graph: Graph, closure: Closure) -> None:
    for cell in range(geo.cells):
        closure.strong[cell] = 0
    for number in range(graph.count):
        closure.is_linked[number] = closure.onward[number] = 0
    count = 0
    for group in range(full_groups(geo)):
        one, other = graph.members[group, 0], graph.members[group, 1]
        closure.links[count, 0] = closure.links[count + 1, 1] = one
        closure.links[count, 1] = closure.links[count + 1, 0] = other
        count += 2 * (graph.size[group] == 2)
    closure.link_count = count
    for link in range(count):
        closure.is_linked[closure.links[link, 0]] = True
    closure.pair_counts[0] = closure.pair_counts[1] = 0
    for rival in range(graph.count):
        for way in range(groups_of(geo, graph, rival) * closure.is_linked[rival]):
            claim, group = graph.truth[rival], graph.groups[rival, way]
            closure.strong[cell_of(claim)] |= 1 << digit_of(claim)
            for member in range(graph.size[group]):
                number = graph.members[group, member]
                kind = closure.is_linked[number]
                closure.pairs[kind, closure.pair_counts[kind], 0] = number
                closure.pairs[kind, closure.pair_counts[kind], 1] = rival
                closure.pair_counts[kind] += number != rival


@inline_kernel
def _turn_off_rivals(geo: Geometry, graph: Graph, closure: Closure, word: int) -> None:
    for group in range(full_groups(geo) + geo.cages * geo.size):
        closure.members[group] = 0
    for number in range(word * WORD, min(graph.count, (word + 1) * WORD)):
        for way in range(groups_of(geo, graph, number)):
            closure.members[graph.groups[number, way]] |= 1 << (number & WORD - 1)
    for number in range(graph.count):
        rivals = closure.onward[number] = 0
        for way in range(groups_of(geo, graph, number)):
            rivals |= closure.members[graph.groups[number, way]]
        closure.off[word, number] = rivals & ~((number >> 6 == word) << (number & WORD - 1))


@inline_kernel
def _pass_on(closure: Closure, off: Ints, kind: int) -> bool:
    """Go one strong and one weak link further. Says whether that adds anything."""
    for link in range(closure.link_count):
        closure.onward[closure.links[link, 0]] |= off[closure.links[link, 1]]
    added = 0
    for pair in range(closure.pair_counts[kind]):
        number, onward = closure.pairs[kind, pair, 0], closure.onward[closure.pairs[kind, pair, 1]]
        added |= onward & ~off[number]
        off[number] |= onward
    return added != 0
