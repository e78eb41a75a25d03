"""Exact labels for positions of Nim-like games. Importing this package never imports PySpark."""

from nimsum._solution import LegalMove, Solution
from nimsum._solve import solve

__all__ = ["LegalMove", "Solution", "solve"]
