"""Object code into memory, by LLVM's linker, which loads in a tenth of Numba's time."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from llvmlite import binding


class Host(NamedTuple):
    """What machine code is written for."""

    system: str
    processor: str
    features: str  # such as "+avx2,-avx512f"


@cache
def host() -> Host:
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system
        features = ""
    return Host(binding.get_process_triple(), binding.get_host_cpu_name(), features)


def target_machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    system, processor, features = host()
    return binding.Target.from_triple(system).create_target_machine(processor, features, jit=True)


def link(object_code: bytes, needs: Mapping[str, int | None]) -> Any:
    """An LLVM engine that holds the code, ready to run, for as long as it lives.

    `needs` has the address of each symbol that the code uses and does not define, or None where
    the process itself has it. LLVM would end the process for a missing one, so this raises first.
    """
    declarations = "".join(f'declare void @"{name}"()\n' for name in needs)
    module = binding.parse_assembly(declarations)
    engine = binding.create_mcjit_compiler(module, target_machine())
    for name, given in needs.items():
        address = given or binding.address_of_symbol(name)
        if not address:
            raise LookupError(name)
        engine.add_global_mapping(module.get_function(name), address)
    engine.add_object_file(binding.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    return engine
