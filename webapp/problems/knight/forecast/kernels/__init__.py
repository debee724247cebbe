"""The forecast's compiled code. It is a folder of its own so that other edits recompile nothing."""
