"""The base of `Heading`, `Action` and `Outcome`, whose members equal their own words."""

from enum import Enum


class Word(Enum):
    """A member equals each string that spells it, in any letter case."""

    def _is_spelled(self, word: str) -> bool:
        return bool(word == self._value_)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, str) and self._is_spelled(other.lower()))

    def __hash__(self) -> int:
        return hash(self._value_)  # So `heading in {"east", "west"}` works too.

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
