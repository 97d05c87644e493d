"""Optimises the engine's IR as a whole for one system, and links it into a shared library.

The library exports each entry point under its dotted Python name, with Numba's own calling
convention, which is plain C: `int status = entry(&result, &exception, arguments...)`.
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from llvmlite import binding as llvm  # type: ignore[import-untyped]

from release.tools import BuildError, require, run


class System(NamedTuple):
    triple: str
    processor: str
    libraries: dict[str, str]
    """By file name, the instructions that each may use beyond those of the processor."""
    linker: str
    options: tuple[str, ...]


_AVX2 = "+avx2,+fma"
SYSTEMS = {
    # An Emscripten side module, which takes its memory and C library from Pyodide.
    "wasm": System(
        "wasm32-unknown-emscripten",
        "mvp",
        {"engine.so": "+simd128,+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"},
        "wasm-ld",
        ("--shared", "--experimental-pic", "-Bsymbolic", "--strip-all"),
    ),
    "linux": System(
        "x86_64-unknown-linux-gnu",
        "x86-64-v2",
        {"engine.so": "", "engine-avx2.so": _AVX2},
        "ld.lld",
        ("--shared", "-Bsymbolic", "--strip-all"),
    ),
    "windows": System(
        "x86_64-pc-windows-msvc",
        "x86-64-v2",
        {"engine.dll": "", "engine-avx2.dll": _AVX2},
        "lld-link",
        ("/dll", "/noentry", "/nodefaultlib", "/brepro"),
    ),
}
C_FUNCTIONS = ("erfc", "exp", "expf", "memcpy", "memmove", "memset")
"""All that the engine takes from the C library."""
_WINDOWS_IMPORTS = {"ucrtbase.dll": C_FUNCTIONS, "ntdll.dll": ("__chkstk",)}
# Compiled code allocates nothing, so there are no references to count.
_RUNTIME = """
define void @NRT_incref(ptr %0) { ret void }
define void @NRT_decref(ptr %0) { ret void }
define double @sqrt(double %x) {
  %root = call double @llvm.sqrt.f64(double %x)
  ret double %root
}
"""
# A browser's own compiler unrolls loops and picks addressing modes, but its calls are costly.
_WASM_TUNING = ("-disable-lsr", "-unroll-runtime=false", "-inline-threshold=3000")
_WINDOWS_RUNTIME = "@_fltused = global i32 0"


def linker_for(target: str) -> str:
    return require(SYSTEMS[target].linker, "Debian's package lld")


def link(target: str, code: Path, out: Path) -> None:
    """From the folder with the front end's file, to a folder of libraries.

    LLVM's options hold for a whole process, so call this in one of its own.
    """
    system, written = SYSTEMS[target], json.loads((code / "engine.json").read_text("utf-8"))
    texts, entries = written["modules"], written["entries"]
    if target == "wasm":
        texts = list(map(_without_wrapping, texts))
        for option in _WASM_TUNING:
            llvm.set_option("kropki", option)
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for name, features in system.libraries.items():
        machine = llvm.Target.from_triple(system.triple).create_target_machine(
            system.processor, features, opt=3, reloc="pic", codemodel="small"
        )
        module = _merge(machine, texts, entries)
        _optimise(machine, module)
        _check_self_contained(module)
        with TemporaryDirectory() as folder:
            if target == "windows":
                module.link_in(_parse(machine, _WINDOWS_RUNTIME))
                options = [f"/out:{out / name}", "/implib:unused.lib", *_import_libraries(folder)]
                options += [f"/export:{entry}" for entry in entries]
            else:
                options = ["-o", str(out / name)]
            Path(folder, "engine.o").write_bytes(machine.emit_object(module))
            run(linker_for(target), *system.options, *options, "engine.o", cwd=folder)


def _without_wrapping(text: str) -> str:
    """Promise that no offset is negative. Only then may a WebAssembly load add one by itself."""
    return re.sub("= getelementptr (inbounds )?", "= getelementptr inbounds nuw ", text)


def _parse(machine: Any, text: str) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return module


def _merge(machine: Any, texts: list[str], entries: dict[str, str]) -> Any:
    """One module, in which only the entry points are public, so that all else can be inlined."""
    module = _parse(machine, _RUNTIME)
    for text in texts:
        module.link_in(_parse(machine, text))
    for function in module.functions:
        if not function.is_declaration and function.name not in entries.values():
            function.linkage = "internal"
    for variable in module.global_variables:
        if variable.linkage == llvm.Linkage.common:
            variable.linkage = "internal"
    for name, symbol in entries.items():
        module.get_function(symbol).name = name
    module.verify()
    return module


def _optimise(machine: Any, module: Any) -> None:
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)


def _check_self_contained(module: Any) -> None:
    """A shared library may leave names undefined, and would then fail only in a player's hands."""
    needed = {function.name for function in module.functions if function.is_declaration}
    for variable in module.global_variables:
        # Numba's dynamic globals hold addresses in the process that compiled them.
        if variable.is_declaration or variable.name.startswith("numba.dynamic.globals"):
            needed.add(variable.name)
    if unknown := [n for n in sorted(needed) if n not in C_FUNCTIONS and not n.startswith("llvm.")]:
        raise BuildError(f"the compiled engine needs {', '.join(unknown)}, which no build has")


def _import_libraries(folder: str) -> list[str]:
    for library, functions in _WINDOWS_IMPORTS.items():
        lines = [f"LIBRARY {library}", "EXPORTS", *functions]
        Path(folder, "imports.def").write_text("\n".join(lines), "utf-8")
        options = ["/machine:x64", "/def:imports.def", f"/out:{library}.lib"]
        run(linker_for("windows"), *options, cwd=folder)
    return [f"{library}.lib" for library in _WINDOWS_IMPORTS]
