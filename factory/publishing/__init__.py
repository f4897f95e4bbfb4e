"""What books, dailies and sites share: puzzles that are not yet published, and their lists."""
