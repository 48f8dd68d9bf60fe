"""A property for names that were added to a class after its first release."""

from functools import cached_property
from typing import Any, Self, TypeVar, overload

T = TypeVar("T")


class added_property(cached_property[T]):
    """It is worked out at each reading, but an attribute of the same name takes its place.

    An older program may set such an attribute, for example `self.history = []` in its own subclass
    of Walker. An ordinary property would make that an error.
    """

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> T: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | T:
        return self if instance is None else self.func(instance)
