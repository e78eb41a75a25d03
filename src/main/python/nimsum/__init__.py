"""Exact labels for positions of Nim-like games. Importing this package never imports PySpark."""

__all__: list[str] = []
