import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import tesela

KERNEL = """
import sys
from tesela import progress, rng
from tesela.kernels.jit import kernel

class Listener(progress.Listener):
    def compiling(self):
        print("cold", end=" ")

def times(factor):
    return kernel(lambda value: int(rng.mix(0)) + value * factor + {added})

with progress.listening(Listener()):
    print(*[times(int(factor))(7) for factor in sys.argv[1:]])
"""


def start(*factors, **environment):
    environment = os.environ | {"NUMBA_CACHE_DIR": "cache"} | environment
    command = [sys.executable, "program.py", *factors]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    return process.communicate()[0].strip()


def test_kernels_compiled_at_once_are_warm_later_and_cold_again_when_their_source_changes():
    Path("program.py").write_text(KERNEL.format(added=0))
    assert list(map(output, [start("2"), start("3")])) == ["cold 14", "cold 21"]
    assert output(start("3", "2")) == "21 14"
    Path("program.py").write_text(KERNEL.format(added=1))
    assert output(start("2")) == "cold 15"


def test_with_nowhere_to_write_a_kernel_still_runs():
    Path("program.py").write_text(KERNEL.format(added=0))
    assert output(start("2", NUMBA_CACHE_DIR="program.py/cache")) == "cold 14"


def test_a_kernel_depends_on_the_modules_it_imports():
    from tesela import rng
    from tesela.kernels.sources import _imports

    Path("program.py").write_text(KERNEL)
    assert Path(rng.__file__) in _imports(Path("program.py").resolve())


def test_a_damaged_kernel_is_compiled_again():
    Path("program.py").write_text(KERNEL.format(added=0))
    assert output(start("2", "3")) == "cold cold 14 21"
    for path in Path("cache").iterdir():
        data = path.read_bytes()
        middle = len(data) // 2
        path.write_bytes(data[:middle] + bytes(512) + data[middle + 512 :])
    assert output(start("2")) == "cold 14"
    for path in Path("cache").iterdir():
        path.write_bytes(path.read_bytes()[:-100])
    assert output(start("2")) == "cold 14"


# Arrays and named tuples go in; a new array, steps of a generator and an exception come out.
EVERY_KIND = """
import sys
from collections import namedtuple
import numpy as np
from tesela.kernels import cache, linker, loader
from tesela.kernels.jit import kernel

Pair = namedtuple("Pair", "cells extra")

@kernel
def totals(pair):
    if pair.extra == 0:
        raise ValueError("none")
    return np.cumsum(pair.cells), pair.extra

@kernel
def countdown(start):
    for number in range(start):
        yield start - number

exec(" ".join(sys.argv[1:]))
cells = np.arange(6)
print(*totals(Pair(cells, -1)), *totals(Pair(cells[::2], 2**63)), *countdown(3), end=" ")
try:
    totals(Pair(cells, 0))
except ValueError as error:
    print(error, "numba" in sys.modules)
"""


def test_a_stored_kernel_runs_without_numba_but_only_where_it_was_made():
    Path("program.py").write_text(EVERY_KIND)
    results = f"[ 0  1  3  6 10 15] -1 [0 2 6] {2**63} 3 2 1 none"
    assert output(start()) == f"{results} True"
    assert output(start()) == f"{results} False"
    assert output(start("loader._runtime_symbols = dict")) == f"{results} True"  # Numba's way
    stored = len(list(Path("cache").iterdir()))
    another_processor = "cache._processor = lambda: 'another'; countdown(1); exit()"
    another_numpy = "np.__version__ += '1'; countdown(1); exit()"
    for change in (another_processor, another_numpy):
        output(start(change))
    assert len(list(Path("cache").iterdir())) == stored + 4  # each in both forms


def test_a_kernel_depends_on_the_source_of_every_kernel_and_helper_that_it_names():
    from tesela.kernels.sources import reached_from

    source = Path(tesela.__file__).parent
    for path in source.rglob("compiled/**/*.py"):
        name = ".".join(path.relative_to(source.parent).with_suffix("").parts)
        named = vars(import_module(name.removesuffix(".__init__"))).values()
        functions = [value.py_func for value in named if hasattr(value, "py_func")]
        homes = {Path(function.__code__.co_filename) for function in functions}
        assert homes <= set(reached_from(path)), name


STRANGE_NUMBA = """
import numba, numba.core.serialize, numba.core.cpu
numba.__version__ = "9.0.0"
{change}
from tesela import rng
from tesela.kernels import choice, compiled
print(choice.use_compiled(1) and compiled(rng.mix)(1) == rng.mix(1))
"""


@pytest.mark.parametrize(
    ("change", "compiles"),
    [
        ("del numba.core.compiler.CompileResult._reduce, numba.core.cpu._options_mixin._nrt", True),
        ("del numba.core.cgutils.int32_t", False),
    ],
)
def test_an_unknown_numba_is_used_as_far_as_it_works(change, compiles):
    Path("program.py").write_text(STRANGE_NUMBA.format(change=change))
    assert output(start()) == str(compiles)
