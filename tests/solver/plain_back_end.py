"""A second back end: the kernels as plain Python, in one linear memory, as WebAssembly has."""

import weakref
from ctypes import Array, addressof, c_char, memset, sizeof
from inspect import signature
from typing import get_args, get_origin


class PlainBackEnd:
    most_memory_mb = 32

    def __init__(self):
        self.memory = bytearray(64 << 20)
        self.base = addressof(c_char.from_buffer(self.memory))
        self.blocks, self.loaded, self.called = {}, set(), set()

    def allocate(self, size, *, zeroed):
        start = max(self.blocks.values(), default=0) // 8 * 8 + 8
        block = (c_char * size).from_buffer(self.memory, start)
        memset(block, 0 if zeroed else 0x5A, size)
        self.blocks[start] = start + size
        weakref.finalize(block, self.blocks.pop, start)
        return memoryview(block)

    def load(self, _package, _part, entries):
        self.loaded.update(entries)

    def call(self, entry, arguments):
        self.called.add(entry)
        for parameter, value in zip(signature(entry).parameters.values(), arguments, strict=True):
            kind = parameter.annotation
            is_array = get_origin(kind) is Array
            assert type(value) is (get_args(kind)[0] * len(value) if is_array else kind), parameter
            if kind not in {int, float}:
                start = addressof(value) - self.base
                assert self.blocks[start] == start + sizeof(value), parameter
        return entry(*arguments)
