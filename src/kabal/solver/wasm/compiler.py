"""Makes WebAssembly of the LLVM code that Numba has already compiled for this machine.

That code and its calling convention are Numba's private matter, so what is relied on is checked.
"""

import re
from collections.abc import Iterable, Iterator
from ctypes import sizeof
from inspect import signature
from itertools import count
from typing import Any, get_args

import numba
from llvmlite import binding as llvm

from kabal.engine.errors import KabalError
from kabal.solver.back_end import Entry
from kabal.solver.numba_back_end import compiled
from kabal.solver.wasm.library import kinds_of, symbol_of
from kabal.solver.wasm.linking import shared_library

_TRIPLE = "wasm32-unknown-emscripten"
# No more than Pyodide itself needs of a browser.
_FEATURES = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"
_FOR_ONE_PROCESSOR = re.compile(r"<vscale |@llvm\.(x86|aarch64)\.")
# Places in such a record were worked out for pointers of 64 bits.
_RECORD_WITH_POINTER = re.compile(r"alloca [\[{].*\bptr\b")


def compile_library(entries: Iterable[Entry]) -> bytes:
    """Compile entries to one library, as `library.py` describes it."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    whole, *others = (_module_of(entry, machine) for entry in entries)
    for module in others:
        whole.link_in(module)
    return shared_library(machine.emit_object(whole))


def _module_of(entry: Entry, machine: Any) -> Any:  # noqa: ANN401
    """Return the entry's code behind a function of a frame, without its wrapper for CPython."""
    (result,) = compiled(entry).overloads.values()
    try:
        native, name = result.library._get_module_for_linking(), result.fndesc.mangled_name  # noqa: SLF001
        wanted = [str(each.type) for each in native.get_function(name).arguments]
    except (AttributeError, NameError):
        raise _numba_has_changed("keeps its code elsewhere") from None
    loads, arguments = _unpacking(entry)
    if wanted != [argument.split()[0] for argument in arguments]:
        raise _numba_has_changed(f"passes {entry.__name__} its arguments in a new way")
    module = llvm.parse_assembly(f"{native}\n{_wrapper(symbol_of(entry), name, loads, arguments)}")
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol_of(entry):
            value.linkage = "internal"
    module.verify()
    _optimise(module, machine)
    if any(each.is_declaration and not each.name.startswith("llvm.") for each in module.functions):
        raise _numba_has_changed(f"makes {entry.__name__} call its runtime")
    if _RECORD_WITH_POINTER.search(str(module)):
        raise _numba_has_changed(f"gives {entry.__name__} a record with a pointer in it")
    if _FOR_ONE_PROCESSOR.search(str(module)):
        raise KabalError(
            "The solver was compiled for this processor alone. "
            "Set NUMBA_CPU_NAME=generic and build again."
        )
    return module


def _unpacking(entry: Entry) -> tuple[list[str], list[str]]:
    """Return the instructions that read a frame, and the arguments that Numba's function takes."""
    loads: list[str] = []
    slots: Iterator[int] = count(1)

    def read(kind: str) -> str:
        slot = next(slots)
        loads.append(f"%at{slot} = getelementptr i64, ptr %frame, i32 {slot}")
        loads.append(f"%slot{slot} = load {kind}, ptr %at{slot}")
        return f"{kind} %slot{slot}"

    arguments = ["ptr %frame", "ptr %exception"]
    for kind, parameter in zip(kinds_of(entry), signature(entry).parameters.values(), strict=True):
        if kind == "array":
            data, length = read("ptr"), read("i64")
            item = f"i64 {sizeof(*get_args(parameter.annotation))}"
            # Two owners, the number of items and their size, the data, the shape and the stride.
            arguments += ["ptr null", "ptr null", length, item, data, length, item]
        else:
            arguments.append(read({"int": "i64", "float": "double", "record": "ptr"}[kind]))
    return loads, arguments


def _wrapper(symbol: str, name: str, loads: list[str], arguments: list[str]) -> str:
    # Numba's status is 0 after a value and -2 after None.
    return "\n".join(
        [
            f'define i32 @{symbol}(ptr %frame) "wasm-export-name"="{symbol}" {{',
            "%exception = alloca i64",
            *loads,
            f'%status = call i32 @"{name}"({", ".join(arguments)})',
            "%no_value = icmp ne i32 %status, 0",
            "%not_none = icmp ne i32 %status, -2",
            "%failed = and i1 %no_value, %not_none",
            "%answer = zext i1 %failed to i32",
            "ret i32 %answer",
            "}",
        ]
    )


def _optimise(module: Any, machine: Any) -> None:  # noqa: ANN401
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)


def _numba_has_changed(how: str) -> KabalError:
    return KabalError(
        f"The solver cannot be built for browsers, as Numba {numba.__version__} {how}. "
        "Install the version in constraints.txt."
    )
