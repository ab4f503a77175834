"""Machine code for a rule's circuit, made by LLVM, the compiler behind Numba.

Running the circuit on `Vector`s writes its instructions instead of doing them. That takes
hundredths of a second, where Numba would take seconds for each rule, and leaves nothing to the
luck of a vectoriser.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from llvmlite import binding, ir
from numba.core import cgutils

from tesela.life.packed.circuit import add, choose, look_up
from tesela.life.packed.layout import ROWS_AT_ONCE, Offset, Stencil

WORD = ir.IntType(64)
ODD_COLUMNS = 0xAAAA_AAAA_AAAA_AAAA

_FEATURES = binding.get_host_cpu_features()
LANES = 8 if _FEATURES.get("avx512f") else 4  # words in a vector register


class Design(NamedTuple):
    """All that the machine code depends on."""

    stencil: Stencil
    totalistic: bool
    lanes: int
    # Whether a cell lives, at 2 * score + alive. None leaves that to be read as the code runs.
    outcomes: tuple[bool, ...] | None


class Code(NamedTuple):
    """A function (west, centre, east, out, rows, outcomes) that steps a column of words."""

    address: int
    owner: object  # the code is freed with it


@dataclass(frozen=True, eq=False)
class Vector:
    builder: Any
    value: Any

    def __and__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.or_(self.value, other.value))

    def __xor__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.xor(self.value, other.value))

    def __invert__(self) -> "Vector":
        return Vector(self.builder, self.builder.not_(self.value))


class Window:
    """The cells around some rows of a column. Each vector is loaded, or shifted, only once."""

    def __init__(self, builder: Any, columns: list[Any], row: Any) -> None:
        self.builder, self.columns, self.row = builder, columns, row
        self.type = columns[0].type.pointee
        self.load, self.cells = cache(self._load), cache(self._cells)

    def constant(self, word: int) -> Vector:
        return Vector(self.builder, self.type([word] * self.type.count))

    def address(self, column: Any, dy: int) -> Any:
        return self.builder.gep(column, [self.builder.add(self.row, WORD(dy))])

    def _load(self, column: int, dy: int) -> Any:
        return self.builder.load(self.address(self.columns[column], dy), align=8)

    def _cells(self, dx: int, dy: int) -> Vector:
        """Each bit is the cell dx to its right: the words of two columns, shifted as one."""
        if dx == 0:
            return Vector(self.builder, self.load(1, dy))
        low, high = self.load(dx > 0, dy), self.load(1 + (dx > 0), dy)
        signature = ir.FunctionType(self.type, [self.type] * 3)
        name = f"llvm.fshr.v{self.type.count}i64"
        shift = cgutils.get_or_insert_function(self.builder.module, signature, name)
        places = self.constant(dx % 64).value
        return Vector(self.builder, self.builder.call(shift, [high, low, places]))


def next_row(design: Design, window: Window, row: int, outcome: Callable[[Any], Vector]) -> Vector:
    """The circuit for one row of a window."""

    def cells(even: Offset, odd: Offset) -> Vector:
        in_even, in_odd = (window.cells(dx, row + dy) for dx, dy in (even, odd))
        return choose(window.constant(ODD_COLUMNS), in_odd, in_even)

    even, odd = design.stencil[row % 2]
    entries: list[int | None]
    if design.totalistic:
        # Counting the centre too, row by row, lets three rows share the sum of each.
        even, odd = (sorted([(0, 0), *kind], key=lambda at: at[::-1]) for kind in (even, odd))
        digits = add(list(map(cells, even, odd)))
        # Only a live cell can reach the highest total, and only a dead one the lowest.
        entries = [
            2 * (total - alive) + alive for total in range(len(even) + 1) for alive in (0, 1)
        ]
        entries[1] = entries[-2] = None
    else:
        digits = list(map(cells, even, odd))[::-1]
        entries = list(range(2 ** (len(even) + 1)))
    known = design.outcomes
    table = [known[entry] if known and entry is not None else entry for entry in entries]
    return look_up([*digits, window.cells(0, row)], table, outcome)


def column_function(design: Design) -> Any:
    """The module that holds the function that `Code` describes."""
    vectors = ir.VectorType(WORD, design.lanes).as_pointer()
    signature = ir.FunctionType(ir.VoidType(), [vectors] * 4 + [WORD, vectors])
    function = ir.Function(ir.Module(), signature, "step_column")
    *columns, out, rows, outcomes = function.args
    builder = ir.IRBuilder(function.append_basic_block())
    # A table's circuit is large, and its rows have little to share.
    together = ROWS_AT_ONCE if design.totalistic and design.outcomes else 2
    with cgutils.for_range_slice(builder, WORD(0), rows, WORD(together)) as (first, _count):
        window = Window(builder, columns, first)

        @cache
        def outcome(entry: int) -> Vector:
            if design.outcomes:
                return window.constant(-entry)
            return Vector(builder, builder.load(builder.gep(outcomes, [WORD(entry)]), align=8))

        for row in range(together):
            result = next_row(design, window, row, outcome)
            builder.store(result.value, window.address(out, row), align=8)
    builder.ret_void()
    return function.module


@lru_cache(maxsize=64)
def machine_code(design: Design) -> Code:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        binding.get_host_cpu_name(), _FEATURES.flatten(), jit=True
    )
    engine = binding.create_mcjit_compiler(
        binding.parse_assembly(str(column_function(design))), target
    )
    engine.finalize_object()
    return Code(engine.get_function_address("step_column"), engine)
