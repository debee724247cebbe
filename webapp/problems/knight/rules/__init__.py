"""The knight's compiled rules, one set for each strategy."""
