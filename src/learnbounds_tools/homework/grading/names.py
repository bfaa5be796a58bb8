"""Two namespaces in one process: the master's cells have their own, and share only the answers."""

import builtins
import inspect
import math
import os
import pickle
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

_UNBOUND = object()
_GENERATORS = np.random.Generator, np.random.RandomState, random.Random
# How to read and set one piece of the process's state.
_Setting = tuple[Callable[[], Any], Callable[[Any], object]]
_OF_THE_PROCESS: dict[str, _Setting] = {
    "the folder": (os.getcwd, os.chdir),
    "numpy's errors": (np.geterr, lambda modes: np.seterr(**modes)),
    "numpy's printing": (np.get_printoptions, lambda options: np.set_printoptions(**options)),
}
# Any import may change these.
_OF_THE_MODULES: dict[str, _Setting] = {
    "the warnings": (lambda: list(warnings.filters), partial(setattr, warnings, "filters")),
    **{f"module {x.__name__}": (vars(x).copy, vars(x).update) for x in (builtins, math, np)},
}
_GLOBAL_GENERATORS: dict[str, _Setting] = {
    "numpy.random": (np.random.get_state, np.random.set_state),
    "random.random": (random.getstate, random.setstate),
}


class Names(dict[str, Any]):
    """The globals of the master's cells. What a given cell binds, the student gets too."""

    def __init__(self, student: dict[str, Any]) -> None:
        super().__init__(student)
        self.student = student
        # Each answer, with the value on which the two namespaces last agreed.
        self.answers: dict[str, Any] = {}
        self._is_given = self._is_lent = False
        # As the last given cell left them.
        self._copies: dict[str, bytes] = {}
        files = (x for x in Path.cwd().rglob("*") if x.is_file())
        self._lasting = _OF_THE_PROCESS | {
            f"./{x.relative_to(Path.cwd())}": _file(x) for x in files
        }
        self._generators = dict(_GLOBAL_GENERATORS)
        self._states = {name: read() for name, (read, _) in self._settings.items()}

    @property
    def _settings(self) -> dict[str, _Setting]:
        return self._lasting | _OF_THE_MODULES | self._generators

    def __getitem__(self, name: str) -> Any:
        if name in self.answers:  # a function's `global` statement may have changed either side
            if (mine := self.get(name, _UNBOUND)) is not self.answers[name]:
                _bind(self.student, name, mine)
            self._fetch(name)
        return super().__getitem__(name)

    def __missing__(self, name: str) -> Any:
        return (self.student if self._is_lent else {})[name]

    def __setitem__(self, name: str, value: Any) -> None:
        """A test may also replace an answer, or a given name that the student has left alone."""
        is_common = name in self and self.student.get(name) is self.get(name)
        if self._is_given or name in self.answers or is_common:
            _bind(self.student, name, value)
        if self._is_given:
            self.answers.pop(name, None)
        elif name in self.answers:
            self.answers[name] = value
        self._copies.pop(name, None)
        _bind(self, name, value)

    def __delitem__(self, name: str) -> None:
        self[name] = _UNBOUND

    def _fetch(self, name: str) -> None:
        self.answers[name] = self.student.get(name, _UNBOUND)
        _bind(self, name, self.answers[name])

    def changed(self) -> list[str]:
        """The given objects that have since been changed in place."""
        return [name for name, data in self._copies.items() if data != _pickled(self.get(name))]

    def altered(self) -> list[str]:
        """The same for files and settings."""
        return [name for name, (read, _) in self._lasting.items() if read() != self._states[name]]

    def drawn(self) -> dict[str, str]:
        """The state of each generator that has been used since, for `masters_turn`."""
        now = {name: pickle.dumps(read()) for name, (read, _) in self._generators.items()}
        return {x: y.hex() for x, y in now.items() if y != pickle.dumps(self._states[x])}

    @contextmanager
    def students_turn(self) -> Iterator[None]:
        """A given function that the student calls sees the student's names, as in the notebook."""
        kept, self.answers, self._is_lent = dict(self), {}, True
        self.clear()
        yield
        self.student.update(self)
        self.clear()
        self.update(kept)
        self._is_lent = False

    @contextmanager
    def masters_turn(
        self, source: str, answers: Iterable[str], drawn: Mapping[str, str], is_given: bool
    ) -> Iterator[None]:
        """Whatever else the student changed is put back. `drawn` is as the solutions left it."""
        self.answers, self._is_given = {}, is_given
        for name in answers:
            self._fetch(name)
        for name in set(self.changed()) - self.answers.keys():
            with suppress(Exception):
                _bind(self, name, pickle.loads(self._copies[name]))
        self._states |= {name: pickle.loads(bytes.fromhex(x)) for name, x in drawn.items()}
        asked = self._lasting.keys() & answers
        settings = {name: x for name, x in self._settings.items() if name not in asked}
        students = {name: read() for name, (read, _) in settings.items()}
        for name, (_, put) in settings.items():
            put(self._states[name])
        # For unittest and pickle, which look for a test's classes in the module __main__.
        self.student.update(__getattr__=self._attribute, __dir__=partial(list, self))
        before = set(self)
        yield
        del self.student["__getattr__"], self.student["__dir__"]
        for name, (read, put) in settings.items():
            is_used = is_given and _pickled(read()) != _pickled(self._states[name])
            if is_used:
                self._states[name] = read()
            # Seeding it again leaves no trace, and must still reach the student.
            elif not (is_given and "seed" in source and name in self._generators):
                put(students[name])
        if is_given:  # a magic such as %run binds names behind our back
            self.student.update({name: self[name] for name in self.keys() - before})
            self._keep()

    def _attribute(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def _keep(self) -> None:
        own = {name: x for name, x in self.items() if name not in self.answers and name[0] != "_"}
        self._copies = {x: data for x, y in own.items() if (data := _pickled(y))}
        for name, value in own.items():
            if isinstance(value, _GENERATORS):
                source: Any = getattr(value, "bit_generator", value)
                setting = source.__getstate__, source.__setstate__
                if setting not in self._generators.values():
                    self._generators[name], self._states[name] = setting, source.__getstate__()


def _file(path: Path) -> _Setting:
    def read() -> bytes | None:
        return path.read_bytes() if path.is_file() else None

    def put(data: bytes | None) -> None:
        if data is not None and data != read():
            with suppress(FileNotFoundError):  # its folder has gone too
                path.write_bytes(data)

    return read, put


def _bind(names: dict[str, Any], name: str, value: Any) -> None:
    if value is _UNBOUND:
        dict.pop(names, name, None)
    else:
        dict.__setitem__(names, name, value)


_CONSTANTS: dict[int, Any] = {}


def _constant(key: int) -> Any:
    return _CONSTANTS[key]


class _Copier(pickle.Pickler):
    """Code is not copied, nor is what is hashed by its value, and so cannot change."""

    def reducer_override(self, value: Any) -> Any:
        hashed: object = type(value).__hash__
        is_code = isinstance(value, type | ModuleType) or inspect.isroutine(value)
        if value is _constant or not (is_code or hashed not in (None, object.__hash__)):
            return NotImplemented
        _CONSTANTS[id(value)] = value
        return _constant, (id(value),)


def _pickled(value: Any) -> bytes:
    """Empty for what cannot be copied, and for a generator, which has a setting of its own."""
    with suppress(Exception):
        _Copier(data := BytesIO()).dump(value)
        return b"" if isinstance(value, _GENERATORS) else data.getvalue()
    return b""
