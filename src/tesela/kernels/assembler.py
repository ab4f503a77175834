"""Small functions on vector registers, compiled by LLVM, the compiler behind Numba.

Running a circuit on `Vector`s writes its instructions down instead of doing them. Compiling those
takes hundredths of a second, where Numba would take seconds for each circuit.

    assembler = Assembler(lanes=4)
    source, target, count = assembler.begin("vectors", "vectors", "number")
    with assembler.loop(count) as index:
        target[index] = ~source[index]
    code = assembler.finish()
"""

import ctypes
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from llvmlite import binding, ir

from tesela.kernels import cache, linker

_WORD = ir.IntType(64)
_AVX512 = "+avx512f" in linker.host().features.split(",")
_CACHED_FUNCTIONS = 256  # at most: a search of many rules must not fill the disk

LANES = 8 if _AVX512 else 4  # words in a vector register


@dataclass(frozen=True, eq=False)
class _Operand:
    """A value that will be known when the code runs."""

    builder: Any
    value: Any


class Vector(_Operand):
    """Some words side by side."""

    def __and__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.or_(self.value, other.value))

    def __xor__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.xor(self.value, other.value))

    def __invert__(self) -> "Vector":
        return Vector(self.builder, self.builder.not_(self.value))

    def joined(self, high: "Vector", places: int) -> "Vector":
        """Each word shifted right, with the bits of the word in `high` coming in from the left."""
        kind = self.value.type
        operands = [high.value, self.value, kind([places] * kind.count)]
        return _built_in(self.builder, f"llvm.fshr.v{kind.count}i64", operands)

    def lanes_joined(self, high: "Vector", places: int) -> "Vector":
        """Whole words moved down the lanes, with the first words of `high` coming in at the top."""
        count = self.value.type.count
        order = ir.VectorType(ir.IntType(32), count)(list(range(places, places + count)))
        return Vector(self.builder, self.builder.shuffle_vector(self.value, high.value, order))


class Scalar(_Operand):
    """A count or an index."""

    def __add__(self, other: int) -> "Scalar":
        return Scalar(self.builder, self.builder.add(self.value, _WORD(other)))

    def __mul__(self, other: int) -> "Scalar":
        return Scalar(self.builder, self.builder.mul(self.value, _WORD(other)))


class _Pointer(_Operand):
    def _address(self, index: Scalar | int) -> Any:
        offset = index.value if isinstance(index, Scalar) else _WORD(index)
        return self.builder.gep(self.value, [offset])


class VectorArray(_Pointer):
    def __getitem__(self, index: Scalar | int) -> Vector:
        return Vector(self.builder, self.builder.load(self._address(index), align=8))

    def __setitem__(self, index: Scalar | int, vector: Vector) -> None:
        self.builder.store(vector.value, self._address(index), align=8)

    def starting_at(self, index: Scalar | int) -> "VectorArray":
        return VectorArray(self.builder, self._address(index))


class IndexArray(_Pointer):
    """Of 32-bit integers."""

    def __getitem__(self, index: Scalar | int) -> Scalar:
        narrow = self.builder.load(self._address(index))
        return Scalar(self.builder, self.builder.sext(narrow, _WORD))


def fused(gates: Callable[..., tuple[Any, ...]], a: Vector, b: Vector, c: Vector) -> Any:
    """`gates(a, b, c)`, in one instruction for each output if the processor can.

    AVX-512 does any function of three inputs at once, given its truth table. LLVM uses that
    unasked, but not where two outputs share a gate, as an adder's do.
    """
    if not _AVX512 or a.value.type.count != 8:
        return gates(a, b, c)
    outputs = []
    for truth_table in gates(0b11110000, 0b11001100, 0b10101010):
        operands = [a.value, b.value, c.value, ir.IntType(32)(truth_table & 0xFF)]
        outputs.append(_built_in(a.builder, "llvm.x86.avx512.pternlog.q.512", operands))
    return tuple(outputs)


def _built_in(builder: Any, name: str, operands: list[Any]) -> Vector:
    signature = ir.FunctionType(operands[0].type, [operand.type for operand in operands])
    function = builder.module.globals.get(name) or ir.Function(builder.module, signature, name)
    return Vector(builder, builder.call(function, operands))


class MachineCode(NamedTuple):
    """A kernel runs it with `intrinsics.call_code`, and Python with `function()`."""

    address: int
    parameters: int
    owner: object  # the code is freed with it

    def function(self) -> Callable[..., None]:
        """Its arguments are addresses and counts. It must not outlive this object."""
        return ctypes.CFUNCTYPE(None, *[ctypes.c_uint64] * self.parameters)(self.address)


class Assembler:
    """Writes one function, which returns nothing. Its vectors have `lanes` words."""

    def __init__(self, lanes: int) -> None:
        self._vector = ir.VectorType(_WORD, lanes)

    def begin(self, *parameters: Literal["vectors", "indices", "number"]) -> list[Any]:
        """Gives a `VectorArray`, an `IndexArray` or a `Scalar` for each parameter."""
        types = {
            "vectors": self._vector.as_pointer(),
            "indices": ir.IntType(32).as_pointer(),
            "number": _WORD,
        }
        classes = {"vectors": VectorArray, "indices": IndexArray, "number": Scalar}
        signature = ir.FunctionType(ir.VoidType(), [types[kind] for kind in parameters])
        function = ir.Function(ir.Module(), signature, "circuit")
        self._builder = ir.IRBuilder(function.append_basic_block())
        arguments = zip(parameters, function.args, strict=True)
        return [classes[kind](self._builder, value) for kind, value in arguments]

    def constant(self, word: int) -> Vector:
        """The same word in every lane."""
        return Vector(self._builder, self._vector([word] * self._vector.count))

    @contextmanager
    def loop(self, stop: Scalar, step: int = 1) -> Iterator[Scalar]:
        """What is written inside the block is done for each index in range(0, stop, step)."""
        builder = self._builder
        before = builder.block
        test, body, after = (builder.append_basic_block() for _block in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        index = builder.phi(_WORD)
        index.add_incoming(_WORD(0), before)
        builder.cbranch(builder.icmp_signed("<", index, stop.value), body, after)
        builder.position_at_end(body)
        yield Scalar(builder, index)
        index.add_incoming(builder.add(index, _WORD(step)), builder.block)
        builder.branch(test)
        builder.position_at_end(after)

    def finish(self) -> MachineCode:
        self._builder.ret_void()
        function = self._builder.function
        engine = linker.link(_object_code(str(function.module)), needs={})
        return MachineCode(engine.get_function_address(function.name), len(function.args), engine)


def _object_code(text: str) -> bytes:
    """LLVM's text compiled, or read from the cache."""
    source = text.encode()
    entry = cache.entry("circuit", zlib.crc32(source) % _CACHED_FUNCTIONS, source)
    object_code = entry.read()
    if object_code is None:
        machine = linker.target_machine()
        module = binding.parse_assembly(text)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        object_code = machine.emit_object(module)
        entry.write(object_code)
    return object_code
