"""The player for a search with a bug in it. problems/knight/bugs defines and runs the bugs."""
