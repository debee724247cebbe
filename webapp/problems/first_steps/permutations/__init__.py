"""Permutations: choose, explore and unchoose, which is backtracking."""
