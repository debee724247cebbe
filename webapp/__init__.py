"""A web app that teaches recursion and backtracking through the knight's tour."""
