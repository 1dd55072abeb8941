"""Looks for cliffs in speed among random layers. docs/performance.md gives the method."""
