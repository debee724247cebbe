"""Factorial: calls that wait, and a base case that ends them."""
