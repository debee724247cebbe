"""How fast the plain search runs in each language. `tests/bench/speeds.py` measures it."""

# Our own listings on 8x8, built without optimisation as a student would, to one digit. By program.
PLACEMENTS_A_SECOND = {
    "python": 800_000,
    "pascal": 20_000_000,
    "c": 30_000_000,
    "java": 40_000_000,
    "cpp": 20_000_000,
}
DEFAULT_PROGRAM = "python"  # for a reader who has chosen none, or the pseudocode
PLACEMENTS_IN_AN_INSTANT = min(PLACEMENTS_A_SECOND.values())  # Fewer keep nobody waiting.
