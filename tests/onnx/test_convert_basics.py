"""One conversion from end to end, which is quick enough for every day."""

from converting import ConvertTest, random_feeds
from importing import model_from


class Basics(ConvertTest):
    def test_replaces_what_gains_and_says_why(self) -> None:
        model = model_from(
            """net (float[n, 16, 48, 48] x, float[16, 16, 1, 1] weights) => (wide, deep, small) {
              wide = MaxPool<kernel_shape = [9, 9], pads = [4, 4, 4, 4]>(x)
              first = Conv(x, weights)
              active = Relu(first)
              stem = MaxPool<kernel_shape = [3, 3], strides = [2, 2]>(active)
              deep = Conv(stem, weights)
              small = ReduceMax<axes = [2, 3]>(weights)
            }"""
        )
        said = self.convert(model)
        self.assertRegex(said, 'replaced MaxPool "wide": the kernel is faster')
        self.assertRegex(said, 'kept +MaxPool "stem": it lies between convolutions')
        self.assertRegex(said, 'kept +ReduceMax "small": it is too small')
        self.assertEqual(
            self.operators(), ["Kernel", "Conv", "Relu", "MaxPool", "Conv", "ReduceMax"]
        )
        for batch in 1, 3:
            self.assert_same_outputs(random_feeds(model, n=batch), 1e-4)
