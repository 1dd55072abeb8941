"""The part of `poolgen convert` that rewrites the model. tools/cli/convert.cpp runs it."""
