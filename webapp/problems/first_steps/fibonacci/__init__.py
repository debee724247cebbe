"""Fibonacci: two calls from each, and so a tree."""
