"""Setting puzzles that have more on them than clues: killers, and the modern rules."""
