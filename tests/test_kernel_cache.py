import os
import subprocess
import sys
from pathlib import Path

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
    from tesela.kernels.cache import _imports

    Path("program.py").write_text(KERNEL)
    assert Path(rng.__file__) in _imports(Path("program.py").resolve())
