"""The rules again, compiled by Numba, over flat arrays.

`rules/` is the specification. Each file here follows its namesake there, draw for draw, and tests
hold the two equal. With `NUMBA_DISABLE_JIT=1` it all runs as plain Python, for a debugger.
"""
