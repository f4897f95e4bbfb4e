"""Cutting a full grid into a killer's cages."""
