"""The kernels as WebAssembly: `build` compiles them, and `back_end` runs them in Pyodide."""
