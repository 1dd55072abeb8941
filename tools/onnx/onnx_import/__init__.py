"""The part of `poolgen import` that reads ONNX. tools/cli/import.cpp runs it."""
