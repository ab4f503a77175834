"""Instructions and types that Python has no words for, written against Numba's internals.

Kernels import them from this package, whose names are listed in __init__.pyi. Their modules import
Numba, so a kernel gets a stand-in for each, which only the compiler looks behind.
"""

from typing import Any

import lazy_loader

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class Intrinsic:
    def __init__(self, name: str) -> None:
        self.name = name

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it compiles a kernel that names the intrinsic."""
        from numba.core.registry import cpu_target

        return cpu_target.typing_context.resolve_value_type(_find(self.name))


def __getattr__(name: str) -> Any:
    is_intrinsic = name in __all__ and name.islower()  # the rest are constants
    return Intrinsic(name) if is_intrinsic else _find(name)
