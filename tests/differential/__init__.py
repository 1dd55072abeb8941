"""Checks real generated kernels against PyTorch, and their gradients against differences."""
