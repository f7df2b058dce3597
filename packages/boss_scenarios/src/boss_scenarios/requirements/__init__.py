"""The requirement language: reading it, what each kind of element does, and paying a tree.

It knows no fight. A kill is a leaf that `fights` supplies.
"""
