"""Turns LLVM's object file into a library that Pyodide can load.

The kernels have no data and call nothing outside, so there is nothing to relocate and no linker is
needed. The formats are WebAssembly's, and Linking.md and DynamicLinking.md of its tool conventions.
"""

from collections.abc import Iterator

_HEADER = b"\0asm\1\0\0\0"
_CUSTOM, _TYPES, _IMPORTS, _FUNCTIONS, _EXPORTS, _CODE = 0, 1, 2, 3, 7, 10
_ANY_MEMORY = b"\2\0\0"
_VARIABLE = b"\3\x7f\1"


def _sized(content: bytes) -> bytes:
    """Put the length first, seven bits at a time."""
    size, digits = len(content), bytearray()
    while size >= 128:
        digits.append(size & 127 | 128)
        size >>= 7
    return bytes([*digits, size]) + content


def _imports(memory: bytes) -> bytes:
    wanted = {memory: _ANY_MEMORY, b"__stack_pointer": _VARIABLE}
    return b"\2" + b"".join(_sized(b"env") + _sized(name) + kind for name, kind in wanted.items())


# It asks for no memory and no table of its own.
_LIBRARY_MARK = _sized(b"dylink.0") + b"\1" + _sized(bytes(4))


def shared_library(code: bytes) -> bytes:
    """Mark an object file as a library, and give its memory the name that Pyodide uses."""
    sections = {kind: content for kind, content in _sections(code) if kind != _CUSTOM}
    has_code_alone = list(sections) == [_TYPES, _IMPORTS, _FUNCTIONS, _EXPORTS, _CODE]
    if not has_code_alone or sections[_IMPORTS] != _imports(b"__linear_memory"):
        raise ValueError("The kernels have data or imports, which would take a linker.")
    sections = {_CUSTOM: _LIBRARY_MARK, **sections, _IMPORTS: _imports(b"memory")}
    return _HEADER + b"".join(bytes([kind]) + _sized(each) for kind, each in sections.items())


def _sections(code: bytes) -> Iterator[tuple[int, bytes]]:
    start = len(_HEADER)
    while start < len(code):
        kind, size = code[start], 0
        for place, digit in enumerate(code[start + 1 : start + 6]):
            size |= (digit & 127) << 7 * place
            if digit < 128:
                break
        start += place + 2
        yield kind, code[start : start + size]
        start += size
