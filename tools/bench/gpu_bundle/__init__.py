"""Makes and runs the folder that proves GPU kernels on another machine: docs/gpu-bundle.md."""
