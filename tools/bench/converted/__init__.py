"""Times ONNX models in ONNX Runtime, before and after `poolgen convert`."""
