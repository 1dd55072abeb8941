"""Compares generated kernels with other libraries. docs/performance.md gives the method."""
