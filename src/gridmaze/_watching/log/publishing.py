"""Turn a log into what a replay may hold: the code that was asked for, and the values it uses."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from textwrap import dedent

from ..._replay.program import NO_CALL, NO_ROW, Call, Place, Program, SourceLine, VariableHistory
from . import listing
from .functions import TOP_LEVEL, Function, Site
from .listing import Span
from .program_log import ProgramLog
from .snapshots import Opaque, Snapshot, is_simple
from .source_text import SourceFile, still_holds
from .texts import error_text, text_of
from .variables import Variable

_NO_PLACE = Place(NO_ROW, "", (), (), 0)


class Publisher:
    """`functions` are shown even if no frame is in them."""

    def __init__(self, log: ProgramLog, *functions: Function) -> None:
        self.log, self._functions = log, functions
        self._moments = [*log.frames, *filter(None, [log.ending])]

    @cached_property
    def _spans(self) -> dict[Site, list[Span]]:
        """The text to show for each site, if its file still holds its code."""
        if not self.log.show_code:
            return {}
        moving = {site for site, _ in self._moments if site}.union(self.log.answers[1::4])
        moving |= {site.returned_from for site in moving if site.returned_from}
        sites = [*moving, *{site for site, _, _ in self.log.callers} - moving]
        sites += (function.site_at(0) for function in self._functions)
        found = {f for f in {site.function for site in sites} if still_holds(f.file, f.code)}
        return {
            site: _spans_of(site, self.log.unit, is_moving=site in moving)
            for site in sorted(
                sites, key=lambda site: (site.function.code.co_firstlineno, site.offset)
            )
            if site.function in found
        }

    @cached_property
    def _spans_by_file(self) -> dict[SourceFile, set[Span]]:
        """The files are in the order in which the program first came to them."""
        found: dict[SourceFile, set[Span]] = {
            function.file: set() for function in self.log.functions.values() if function
        }
        for site, spans in self._spans.items():
            found[site.function.file].update(spans)
        return found

    @cached_property
    def _texts_by_file(self) -> dict[SourceFile, dict[int, str]]:
        return {f: listing.lines_of(f.text, spans) for f, spans in self._spans_by_file.items()}

    @cached_property
    def literals(self) -> set[str]:
        pairs = self._spans_by_file.items()
        return set[str]().union(
            *(listing.literals_in(f.text, spans) for f, spans in pairs if spans)
        )

    @cached_property
    def code(self) -> str:
        return "\n".join(text for texts in self._texts_by_file.values() for text in texts.values())

    def error_text(self, error: BaseException) -> str:
        return error_text(error, self.code if self.log.show_code else None, self.literals)

    def program(self) -> Program | None:
        """It is None if there is no code to show."""
        lines = self._lines()
        if not lines:
            return None
        self._places, self._place_numbers = [_NO_PLACE], dict[Site | None, int]({None: 0})
        self._variable_numbers: dict[Variable, int] = {}
        self._texts, self._text_numbers = [("", False)], dict[object, int]()
        sites, callers = [site for site, _ in self._moments], [each for _, each in self._moments]
        for site in dict.fromkeys([*sites, *(site for site, _, _ in self.log.callers)]):
            self._add_place(site)
        calls = [
            Call(self._call_text(site, arguments), self._place_numbers[site], caller)
            for site, arguments, caller in self.log.callers
        ]
        answers = self.log.answers
        return Program(
            lines,
            self._places,
            [0, *map(self._place_numbers.__getitem__, sites)],
            [NO_CALL, *callers],
            calls,
            list(map(self._history, self._variable_numbers)),
            self._texts,
            [
                (frame, self._row_of(site), f"{sensor}: {answer}")
                for frame, site, sensor, answer in zip(*[iter(answers)] * 4, strict=False)
                if site in self._spans
            ],
            self.log.ending is not None,
        )

    def _lines(self) -> list[SourceLine]:
        """The lines in order, with a gap between pieces. This also numbers their rows."""
        names: dict[tuple[SourceFile, int], str] = {}
        for site, spans in self._spans.items():  # An inner function comes later, and so it wins.
            for number in (number for span in spans for number in span.numbers):
                if not site.function.is_comprehension:
                    names[site.function.file, number] = site.function.name
        lines: list[SourceLine] = []
        self._rows: dict[SourceFile, dict[int, int]] = defaultdict(dict)
        for file, texts in self._texts_by_file.items():
            # In a piece with no line missing, each number is the same amount above its position.
            for _, pairs in groupby(enumerate(sorted(texts)), lambda pair: pair[1] - pair[0]):
                numbers = [number for _, number in pairs]
                lines += [SourceLine(0, "", "")] * bool(lines)
                unindented = dedent("\n".join(texts[number] for number in numbers)).split("\n")
                for number, text in zip(numbers, unindented, strict=True):
                    self._rows[file][number] = len(lines)
                    lines.append(SourceLine(number, text, names.get((file, number), TOP_LEVEL)))
        return lines

    def _row_of(self, site: Site) -> int:
        return self._rows[site.function.file].get(site.line, NO_ROW)

    def _add_place(self, site: Site | None) -> None:
        if site is None or site not in self._spans:
            self._place_numbers[site] = 0
            return
        function = site.function
        shown = [each for each in site.scope.variables if self._is_shown(each, function)]
        on_line = set(function.variables_on([site.line]))
        own = [each for each in shown if each in on_line]
        arguments = [function.variable((name,)) for name in function.arguments]
        place = Place(
            self._row_of(site),
            "" if function.is_comprehension else function.name,
            [self._number_of(each) for each in arguments if each in shown],
            [self._number_of(each) for each in dict.fromkeys([*own, *shown])],
            len(own),
            self._row_of(site.returned_from) if site.returned_from else NO_ROW,
        )
        self._place_numbers[site] = len(self._places)
        self._places.append(place)

    def _is_shown(self, variable: Variable, function: Function) -> bool:
        """A line may hold other statements, whose variables are not in the code that is shown."""
        has_value = any(type(shot) is not Opaque for shot in variable.history[1::2][:50])
        has_value = has_value or type(variable.shot) is not Opaque
        return has_value and (function.is_whole or self._is_in_code(variable))

    def _is_in_code(self, variable: Variable) -> bool:
        return self._words.issuperset(variable.written.split("."))

    @cached_property
    def _words(self) -> set[str]:
        return set[str]().union(
            *(listing.names_in(f.text, spans) for f, spans in self._spans_by_file.items() if spans)
        )

    def _number_of(self, variable: Variable) -> int:
        return self._variable_numbers.setdefault(variable, len(self._variable_numbers))

    def _call_text(self, site: Site, arguments: tuple[Snapshot, ...]) -> str:
        function = site.function
        if site not in self._spans or function.is_comprehension:
            return ""
        if function.name == TOP_LEVEL:
            return TOP_LEVEL
        return f"{function.name}({', '.join([text_of(each, self.literals) for each in arguments])})"

    def _history(self, variable: Variable) -> VariableHistory:
        """Of several values in one frame, the last counts."""
        latest = dict(zip(variable.history[::2], variable.history[1::2], strict=False))
        frames, values, numbers, last = [], [], self._text_numbers, 0
        for frame, shot in latest.items():
            key = shot if type(shot) is int else (type(shot), shot)  # True equals 1.
            if (number := numbers.get(key)) is None:
                number = numbers[key] = self._add_text(shot)
            if number != last:
                frames.append(frame)
                values.append(last := number)
        return VariableHistory(variable.written, frames, values)

    def _add_text(self, shot: Snapshot) -> int:
        if type(shot) is Opaque:
            return 0
        self._texts.append((text_of(shot, self.literals), is_simple(shot)))
        return len(self._texts) - 1


def _spans_of(site: Site, unit: str, *, is_moving: bool) -> list[Span]:
    """A site that only called a function shows its own statement, and not the loop around it."""
    function, text = site.function, site.function.file.text
    if function.is_whole:
        code = function.code
        return listing.function(text, code.co_firstlineno, code.co_name, site.line, site.column)
    column = None if is_moving and unit == "line" else site.column
    loops = is_moving and not function.is_comprehension
    return listing.statements(text, site.line, column, function.entry_line, loops=loops)
