"""What a book is to say, before it has pages: its design and its chapters, and what they imply."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from factory.book.boards import Boards
from factory.book.chapter import Chapter, Entry, in_chapters, levels_of, rank
from factory.book.design import PICTURE_SETS, Design
from factory.book.targets import target_of
from factory.errors import FactoryError
from factory.phrases.kinds import kind_name, kind_title
from factory.phrases.phrasebook import Phrasebook
from factory.puzzle.variant import CLASSIC, Variant

_LEAST_SECTION = 24  # puzzles, on average, for each level of each kind to be worth an opener
_WIDEST_ON_6X9 = 12  # cells; more would be under 8 mm


@dataclass
class Manuscript:
    design: Design
    chapters: list[Chapter]
    boards: Boards

    @classmethod
    def of(cls, design: Design, chapters: list[Chapter], bold_digits: bool) -> "Manuscript":
        """With the defaults that depend on the puzzles: the title, the trim and the sections."""
        kinds = list(dict.fromkeys(kind for chapter in chapters for kind in chapter.kinds))
        fitted = {}
        if "title" not in design.model_fields_set and len(kinds) == 1 and kinds[0].rules:
            fitted["title"] = kind_title(kinds[0], design.say)
        is_wide = any(kind.side > _WIDEST_ON_6X9 for kind in kinds)
        if is_wide and design.rules.binding and not design.trim:
            fitted["trim"] = "8.5x11"
        design = design.model_copy(update=fitted)
        count = sum(len(chapter.entries) for chapter in chapters)
        scattered = len(kinds) > 1 and count < _LEAST_SECTION * len(chapters)
        if not design.sections and (scattered or design.sheet):
            chapters = _one_for_each_kind(chapters)
        return cls(design, chapters, Boards(design, bold_digits))

    @property
    def say(self) -> Phrasebook:
        return self.design.say

    @property
    def count(self) -> int:
        return self.chapters[-1].last - self.chapters[0].first + 1

    @cached_property
    def stretches(self) -> list[Chapter]:
        """The chapters, cut wherever the kind changes."""
        return [stretch for chapter in self.chapters for stretch in chapter.by_kind()]

    @cached_property
    def kinds(self) -> list[Variant]:
        return list(dict.fromkeys(stretch.kinds[0] for stretch in self.stretches))

    @cached_property
    def first_stretches(self) -> list[Chapter]:
        """The first of each kind."""
        firsts = {stretch.kinds[0]: stretch for stretch in reversed(self.stretches)}
        return [firsts[kind] for kind in self.kinds]

    @property
    def lead(self) -> Chapter:
        """The stretch that stands for the book: for adults a classic one, if there is any."""
        classic = [one for one in self.first_stretches if one.kinds == [CLASSIC]]
        return classic[0] if classic and not self.design.look.young else self.stretches[0]

    @property
    def is_variety(self) -> bool:
        """Whether its kinds differ in their rules, and not only in size."""
        return len({kind.rules for kind in self.kinds}) > 1

    @property
    def taught(self) -> Variant:
        """The kind of "How to play". Among many rules, it is what they all build on."""
        return CLASSIC if self.is_variety and not self.design.look.young else self.lead.kinds[0]

    @property
    def has_shipped_pictures(self) -> bool:
        return any(chapter.section.symbols in PICTURE_SETS for chapter in self.chapters)

    @cached_property
    def levels(self) -> list[str]:
        return levels_of(self.chapters)

    @cached_property
    def timed(self) -> bool:
        """Times are known only for the classic kind."""
        entries = (entry for chapter in self.chapters for entry in chapter.entries)
        return self.design.timed and any(map(self.target, entries))

    def target(self, entry: Entry) -> int | None:
        """The minutes to print."""
        if entry.rating is None or entry.minutes is None:
            return None
        design = self.design
        return target_of(entry.rating, entry.minutes, design.target_minutes, design.sort == "time")

    @cached_property
    def dots(self) -> int:
        """How many dots the scale of levels has. It ends with the book, so its hardest fills it."""
        dots, hardest = self.design.dots, rank(self.levels[-1])
        if dots is True:
            return hardest if len(self.levels) > 1 or "dots" in self.design.model_fields_set else 0
        if 0 < dots < hardest:
            raise FactoryError(f"dots: the level {self.levels[-1]} takes {hardest}, not {dots}")
        return int(dots)

    def kind_name(self, kind: Variant) -> str:
        """A plain 9x9 goes by its size where the book has plain grids of other sizes."""
        other_sizes = any(one != CLASSIC for one in self.kinds if not one.rules)
        return kind_name(kind, self.say, sized=other_sizes and not kind.rules)

    def title_of(self, chapter: Chapter) -> str:
        """Its own, or else its level or technique, after its kind if the book has others."""
        section, kinds = chapter.section, chapter.kinds
        if section.title:
            return section.title
        topics = [*section.level, *section.topics]
        topic = self.level_range(chapter.levels) if len(section.level) > 1 else ""
        topic = topic or (self.say(topics[0]) if topics else "")
        if len(kinds) > 1 or len(self.kinds) == 1:
            return topic or self.say("puzzles")
        kind = self.kind_name(kinds[0])
        if not self.design.sections and len(self.chapters) == len(self.kinds):
            return kind
        return self.say("kind-level", kind=kind, level=topic) if topic else kind

    def level_range(self, levels: list[str]) -> str:
        first, last = self.say(levels[0]), self.say(levels[-1])
        return self.say("subtitle-levels", first=first, last=last) if len(levels) > 1 else first

    def number_range(self, first: int, last: int) -> str:
        if first == last:
            return self.say("puzzle", number=first)
        return self.say("puzzle-range", first=first, last=last)

    def counted(self, count: int) -> str:
        return self.say("puzzle-count-one" if count == 1 else "puzzle-count", count=count)


def _one_for_each_kind(chapters: list[Chapter]) -> list[Chapter]:
    """Neighbouring chapters of one kind become one, which climbs through their levels."""
    sections = []
    for _, some in groupby(chapters, lambda chapter: chapter.kinds):
        parts = list(some)
        entries = [entry for chapter in parts for entry in chapter.entries]
        whole = {"level": tuple(levels_of(parts)), "count": len(entries)}
        sections.append((parts[0].section.model_copy(update=whole), entries))
    return in_chapters(sections, chapters[0].first)
