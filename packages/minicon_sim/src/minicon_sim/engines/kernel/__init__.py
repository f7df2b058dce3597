"""The rules again, compiled by Numba, over flat arrays.

Each file follows its namesake in `rules/`, and tests hold the two equal. Compiled code reads no
constant from outside this folder, which is all that its cache watches. Where `log` is None, Numba
compiles the logging away.
"""
