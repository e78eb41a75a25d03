"""Exact labels for positions of Nim-like games. Importing this package never imports PySpark."""

from nimsum._frames import grade, label
from nimsum._session import register
from nimsum._solution import LegalMove, Solution
from nimsum._solve import solve

__all__ = ["LegalMove", "Solution", "grade", "label", "register", "solve"]
