"""Converted models give what the originals do, in ONNX Runtime."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
from converting import ConvertTest, Feeds, random_feeds, session
from importing import model_from

WIDE = """net (float[n, 8, h, w] x) => (y) {
  y = MaxPool<kernel_shape = [9, 9], pads = [4, 4, 4, 4]>(x)
}"""


def pyramid(
    scales: tuple[float, ...] = (0.25, 0.125, 0.0625), highest: int = 4, side: int = 224
) -> onnx.ModelProto:
    """As torchvision exports it, but for the way in which shapes are worked out."""
    levels = "".join(
        f"""number{i} = Constant<value = int64 {{{i}}}>()
        is{i} = Equal(levels, number{i})
        found{i} = NonZero(is{i})
        chosen{i} = Squeeze(found{i}, zero)
        rows{i} = Gather<axis = 0>(rois, chosen{i})
        corners{i} = Gather<axis = 1>(rows{i}, corners)
        real{i} = Gather<axis = 1>(rows{i}, c0)
        images{i} = Cast<to = 7>(real{i})
        pooled{i} = RoiAlign<output_height = 2, output_width = 3, sampling_ratio = 2,
                             spatial_scale = {scale}>(x{i}, corners{i}, images{i})
        column{i} = Reshape(chosen{i}, upright)
        shape{i} = Shape(pooled{i})
        index{i} = Expand(column{i}, shape{i})
        y{i + 1} = ScatterElements<axis = 0>(y{i}, index{i}, pooled{i})
        """
        for i, scale in enumerate(scales)
    )
    maps = ", ".join(f"float[2, 5, h{i}, w{i}] x{i}" for i in range(len(scales)))
    return model_from(
        f"""net ({maps}, float[k, 1] images, float[k, 4] boxes) => (y{len(scales)})
          <int64 c0 = {{0}}, int64 c1 = {{1}}, int64 c2 = {{2}}, int64 c3 = {{3}},
           int64[1] zero = {{0}},
           int64[4] corners = {{1, 2, 3, 4}}, int64[4] upright = {{-1, 1, 1, 1}},
           int64[3] bins = {{5, 2, 3}}, float side = {{{side}}}, float ln2 = {{0.69314718}},
           float four = {{4}}, float epsilon = {{0.000001}}, float lowest = {{2}},
           float highest = {{{highest}}}> {{
          rois = Concat<axis = 1>(images, boxes)
          left = Gather<axis = 1>(boxes, c0)
          top = Gather<axis = 1>(boxes, c1)
          right = Gather<axis = 1>(boxes, c2)
          bottom = Gather<axis = 1>(boxes, c3)
          width = Sub(right, left)
          height = Sub(bottom, top)
          area = Mul(width, height)
          root = Sqrt(area)
          ratio = Div(root, side)
          natural = Log(ratio)
          binary = Div(natural, ln2)
          moved = Add(binary, four)
          nudged = Add(moved, epsilon)
          rounded = Floor(nudged)
          clipped = Clip(rounded, lowest, highest)
          whole = Cast<to = 7>(clipped)
          levels = Sub(whole, c2)
          count = Shape(levels)
          shape = Concat<axis = 0>(count, bins)
          y0 = ConstantOfShape(shape)
          {levels}
        }}"""
    )


def pyramid_feeds(model: onnx.ModelProto, count: int) -> Feeds:
    sides = {f"{axis}{i}": n >> i for i in range(3) for axis, n in (("h", 61), ("w", 83))}
    feeds = random_feeds(model, k=count, **sides)
    generator = np.random.default_rng(5)
    starts, sizes = generator.uniform(-20, 200, (count, 2)), generator.uniform(0, 400, (count, 2))
    feeds["boxes"] = np.hstack([starts, starts + sizes]).astype("f4")
    feeds["images"] = generator.integers(0, 2, (count, 1)).astype("f4")
    # On the borders between levels, empty, and with a negative area.
    special = [[0, 0, 112, 112], [0, 0, 224, 224], [9, 9, 9, 9], [50, 10, 20, 90]]
    feeds["boxes"][:4] = np.array(special)[:count]
    return feeds


class Convert(ConvertTest):
    def test_all_replaces_every_kind_of_node(self) -> None:
        model = model_from(
            """net (float[n, 4, h, w] x, uint8[2, 3, 8, 8] codes, float[2, 3, 11] line)
                => (a, b, indices, c, d, e, f, g, i, j, l, m, also_m, o, p)
              <float s = {0.5}, uint8 z = {3}, float t = {0.25}, uint8 v = {100}, float two = {2},
               int64[2] middle = {1, 2}> {
              a = AveragePool<kernel_shape = [3, 2], pads = [1, 0, 1, 1], strides = [2, 1]>(x)
              b, indices = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(x)
              shape = Shape(x)
              c = MaxUnpool<kernel_shape = [2, 2], strides = [2, 2]>(b, indices, shape)
              d = LpPool<kernel_shape = [3], p = 3, auto_pad = "SAME_LOWER">(line)
              e = GlobalAveragePool(x)
              f = ReduceMin<axes = [2, 3], keepdims = 0>(x)
              rows = ReduceMean<axes = [2], keepdims = 0>(x)
              g = ReduceMean<axes = [2]>(rows)
              sum = ReduceSum<keepdims = 0>(x, middle)
              i = Div(sum, two)
              j = MaxPool<kernel_shape = [3, 3]>(codes)
              l = com.microsoft.QLinearAveragePool<kernel_shape = [2, 2]>(codes, s, z, s, z)
              real = DequantizeLinear(codes, s, z)
              pooled = MaxPool<kernel_shape = [2, 2]>(real)
              m = QuantizeLinear(pooled, t, v)
              also_m = QuantizeLinear(pooled, t, v)
              o = Neg(real)
              p = com.microsoft.NhwcMaxPool<kernel_shape = [2, 2]>(codes)
            }"""
        )
        self.assertNotIn("kept", self.convert(model, "--all"))
        others = {"Shape", "DequantizeLinear", "Identity", "Neg"}
        self.assertEqual(set(self.operators()), {"Kernel", *others})
        for n, h, w in (1, 8, 6), (3, 13, 21):
            self.assert_same_outputs(random_feeds(model, n=n, h=h, w=w))

    def test_boxes(self) -> None:
        model = model_from(
            """net (float[2, 3, 9, 8] x, float[k, 4] boxes, int64[k] images, float[r, 5] rois)
                => (a, b, c) {
              a = RoiAlign<output_height = 2, output_width = 3,
                           spatial_scale = 0.5>(x, boxes, images)
              b = RoiAlign<mode = "max", sampling_ratio = 2>(x, boxes, images)
              c = MaxRoiPool<pooled_shape = [2, 3], spatial_scale = 0.5>(x, rois)
            }"""
        )
        self.assertNotIn("kept", self.convert(model))
        rois = np.array([[0, 0.5, 1, 9, 12], [1, 3, 2, 3.5, 20], [1, -2, -1, 6, 5]], "f4")
        feeds = random_feeds(model, k=0, r=0) | {"rois": rois}
        self.assert_same_outputs(feeds)
        feeds |= {"boxes": rois[:, 1:], "images": rois[:, 0].astype("i8")}
        self.assert_same_outputs(feeds)

        converted = self.converted()
        good = converted.run(None, feeds)
        for bad in {"images": np.array([0, 2, 1])}, {"boxes": np.full((3, 4), np.nan, "f4")}:
            with self.assertRaisesRegex(Exception, "poolgen: .*box"):
                converted.run(None, feeds | bad)
        np.testing.assert_array_equal(converted.run(None, feeds)[0], good[0])

    def test_a_bad_index_and_a_wrong_shape_are_errors(self) -> None:
        model = model_from(
            """net (float[1, 2, h, 2] x, int64[1, 2, i, 2] indices) => (y) {
              y = MaxUnpool<kernel_shape = [2, 2], strides = [2, 2]>(x, indices)
            }"""
        )
        self.convert(model, "--all")
        feeds = random_feeds(model, h=2, i=2) | {"indices": np.full((1, 2, 2, 2), 1000)}
        with self.assertRaisesRegex(Exception, "poolgen: .*index"):
            self.converted().run(None, feeds)
        with self.assertRaisesRegex(Exception, "poolgen: indices has the shape 1x2x3x2"):
            self.converted().run(None, random_feeds(model, h=2, i=3))

    def test_a_pyramid_is_one_call(self) -> None:
        for scales, highest in ((0.25, 0.125, 0.0625), 4), ((0.25, 0.25), 2):
            model = pyramid(scales, highest)
            self.assertIn("whole feature pyramid", self.convert(model))
            self.assertEqual(self.operators().count("Kernel"), 1)
            self.assertFalse({"RoiAlign", "NonZero", "ScatterElements"} & {*self.operators()})
            for count in 0, 1, 200:
                self.assert_same_outputs(pyramid_feeds(model, count), 1e-4)

    def test_another_formula_for_levels_is_not_taken_for_the_usual_one(self) -> None:
        for model in pyramid(side=200), pyramid((0.25, 0.125, 0.125)):
            self.assertNotIn("pyramid", self.convert(model))
            self.assertEqual(self.operators().count("Kernel"), 3)
            self.assert_same_outputs(pyramid_feeds(model, 50), 1e-4)

    def test_subgraphs_and_functions(self) -> None:
        model = model_from(
            """net (float[1, 2, 8, 8] x, bool flag) => (chosen, looped, called)
              <int64 trips = {3}> {
              chosen = If(flag) <
                then_branch = t () => (a) { a = MaxPool<kernel_shape = [3, 3]>(x) },
                else_branch = e () => (b) { b = local.Shrink(x) }>
              looped = Loop(trips, , x) <
                body = l (int64 i, bool go, float[1, 2, h, 8] p)
                    => (bool again, float[1, 2, g, 8] q) {
                  again = Identity(go)
                  q = MaxPool<kernel_shape = [2, 1]>(p)
                }>
              half = local.Shrink(x)
              called = local.Shrink(half)
            }
            <domain: "local", opset_import: ["": 17]>
            Shrink (in) => (out) { out = AveragePool<kernel_shape = [3, 3]>(in) }"""
        )
        self.assertEqual(self.convert(model, "--all").count("replaced"), 5)
        written = (self.folder / "out/model.onnx").read_bytes()
        self.assertNotIn(b"kernel_shape", written)
        for flag in True, False:
            self.assert_same_outputs(random_feeds(model) | {"flag": np.array(flag)})

    def test_neighbours_that_no_kernel_can_take_stay_beside_it(self) -> None:
        model = model_from(
            """net (int8[1, 2, 4, 6] codes, float[1, 2, 4, 6] x, bool test) => (y, z)
                <float step = {-0.25}, int8 zero = {0}, int64[2] axes = {2, 3}, float n = {24}> {
              real = DequantizeLinear(codes, step, zero)
              pooled = MaxPool<kernel_shape = [2, 2]>(real)
              y = QuantizeLinear(pooled, step, zero)
              total = ReduceSum(x, axes)
              z = If(test) <
                then_branch = a () => (float[1, 2, 1, 1] mean) { mean = Div(total, n) },
                else_branch = b () => (float[1, 2, 1, 1] first) { first = GlobalMaxPool(x) }>
            }"""
        )
        said = self.convert(model, "--all")
        self.assertRegex(said, 'replaced MaxPool "pooled": .*not as quantised, as in_scale')
        self.assertNotIn("replaced ReduceSum", said)
        self.assertEqual(
            self.operators(), ["DequantizeLinear", "Kernel", "QuantizeLinear", "ReduceSum", "If"]
        )
        self.assert_same_outputs(random_feeds(model) | {"test": np.array(True)})

    def test_keeps_what_onnx_runtime_computes_otherwise(self) -> None:
        model = model_from(
            """net (float[1, 2, 6, 6] x) => (a, b) {
              a = MaxPool<kernel_shape = [3, 3], dilations = [2, 2], auto_pad = "SAME_UPPER">(x)
              b = AveragePool<kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1],
                              ceil_mode = 1, count_include_pad = 1>(x)
            }"""
        )
        said = self.convert(model, "--all")
        self.assertEqual(said.count("its result could change"), 2)
        self.assertIn("no node was replaced", said)
        self.assert_same_outputs(random_feeds(model))

        model = model_from(
            """net (float[1, 2, 5, 7] x) => (a, b) {
              a = AveragePool<kernel_shape = [5, 2], strides = [4, 4], auto_pad = "SAME_LOWER",
                              count_include_pad = 1>(x)
              b = AveragePool<kernel_shape = [3, 3], pads = [2, 0, 2, 0], count_include_pad = 1>(x)
            }""",
            opset=19,
        )
        self.assertEqual(self.convert(model, "--all").count("unequal pads"), 2)

    def test_shape_flag_and_empty_batch(self) -> None:
        model = model_from(WIDE)
        self.assertIn("shape=?x8x30x40", self.convert(model, "--shape", "?x8x30x40", "--all"))
        self.assertEqual(self.converted().get_inputs()[0].shape, ["n", 8, 30, 40])
        for n in 0, 2:
            self.assert_same_outputs(random_feeds(model, n=n, h=30, w=40))

    def test_runs_from_several_threads_at_once(self) -> None:
        model = model_from(WIDE)
        self.convert(model)
        feeds = [random_feeds(model, n=2, h=60 + 17 * i, w=150 - 9 * i) for i in range(6)]
        expected = [session(self.original).run(None, feed)[0] for feed in feeds]
        converted = self.converted(threads=3)
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(lambda feed: converted.run(None, feed)[0], feeds * 20))
        for found, wanted in zip(results, expected * 20, strict=True):
            np.testing.assert_array_equal(found, wanted)

    def test_starts_no_threads_of_its_own(self) -> None:
        model = model_from(WIDE)
        self.convert(model)
        threads = len(list(Path("/proc/self/task").iterdir()))
        converted = self.converted(threads=1)
        converted.run(None, random_feeds(model, n=4, h=200, w=200))
        self.assertLessEqual(len(list(Path("/proc/self/task").iterdir())), threads)
