"""Measurements and trials that treat Scorekeeper as its users do. docs/performance.md has the commands."""
