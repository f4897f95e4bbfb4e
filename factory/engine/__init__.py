"""Compiled search: count solutions, fill grids, thin them, and name puzzles."""

# Raise it with any change that makes a seed give other puzzles, be it here or in how the pipeline
# cuts an order into batches.
ENGINE_VERSION = 2
