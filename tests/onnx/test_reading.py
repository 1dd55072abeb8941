"""The problems that models give."""

import numpy as np
import onnx
from importing import ImportTest, model_from

SYMBOLIC = """net (float[batch, 4, height, width] image) => (float[] head)
  <float[1, 4, 4, 4] stem> {
  stem = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(image)
  head = GlobalAveragePool(stem)
}"""


class Reading(ImportTest):
    def test_every_operator(self) -> None:
        model = model_from(
            """net (float[1, 4, 9, 8] x, float16[2, 3, 7] line, double[1, 2, 3, 4, 5] volume,
                    float[6, 4] boxes, int64[6] images, float[3, 5] rois) => ()
              <int64[2] spatial = {-1, 2}, int64[2] middle = {1, 2}, int64[4] size = {1, 4, 9, 8}> {
              a = MaxPool<kernel_shape = [3, 2], pads = [1, 0, 2, 1], dilations = [1, 2]>(x)
              b, where = MaxPool<kernel_shape = [2, 2], strides = [2, 2], storage_order = 1>(x)
              c = AveragePool<kernel_shape = [4], auto_pad = "SAME_LOWER", ceil_mode = 1>(line)
              d = AveragePool<kernel_shape = [3, 3], pads = [1, 1, 1, 1], count_include_pad = 1>(x)
              e = LpPool<kernel_shape = [2, 2], p = 3>(x)
              f = GlobalLpPool(volume)
              g = GlobalMaxPool(x)
              same_as_g = ReduceMax<keepdims = 0>(x, spatial)
              h = ReduceMean(x, middle)
              i = MaxUnpool<kernel_shape = [2, 2], strides = [2, 2]>(b, where)
              j = MaxUnpool<kernel_shape = [2, 2], strides = [2, 2]>(b, where, size)
              k = RoiAlign<output_height = 2, output_width = 3, mode = "max">(x, boxes, images)
              l = MaxRoiPool<pooled_shape = [2, 2], spatial_scale = 0.1>(x, rois)
              m = GlobalMaxPool(j)
              n = GlobalAveragePool(k)
            }""",
            opset=22,
        )
        imported = self.imported(model)
        self.assert_problems(
            imported,
            a="max shape=1x4x9x8 kernel=3x2 stride=1 pad=1x0 pad_end=2x1 dilation=1x2",
            b="max shape=1x4x9x8 kernel=2 indices=i64 index_scope=tensor index_order=column",
            c="avg shape=2x3x7 dtype=f16 kernel=4 stride=1 pad=2 pad_end=1 divisor=valid",
            d="avg shape=1x4x9x8 kernel=3 stride=1 pad=1",
            e="lp shape=1x4x9x8 kernel=2 stride=1 p=3 lp_abs=true lp_scale=sum",
            f="lp shape=1x2x3x4x5 dtype=f64 kernel=global lp_abs=true lp_scale=sum",
            g="max shape=1x4x9x8 kernel=global",
            h="avg shape=1x4x9x8 layout=nhwc kernel=global",
            i="unpool shape=1x4x4x4 output=8x8 index_scope=tensor",
            j="unpool shape=1x4x4x4 output=9x8 index_scope=tensor",
            k="roi_align shape=1x4x9x8 output=2x3 aligned=true roi_reduce=max_corner",
            l="roi_pool shape=1x4x9x8 output=2 scale=0.1",
            n="avg shape=6x4x2x3 kernel=global",
        )
        self.assertIn('# GlobalMaxPool "g"\n# ReduceMax "same_as_g"\n', imported.manifest)
        self.assertIn("boxes = 6\n", imported.manifest)
        self.assertEqual(imported.messages, "")

    def test_the_first_opset(self) -> None:
        model = model_from(
            """net (float[1, 2, 6, 6] x) => () {
              r = Relu<consumed_inputs = [0]>(x)
              joined = Concat<axis = 1>(r, r)
              a = LpPool<kernel_shape = [2, 2], p = 1.5>(joined)
              flat = Reshape<shape = [1, 0, -1]>(a)
              b = ReduceMean<axes = [2]>(flat)
            }""",
            opset=1,
        )
        self.assert_problems(
            self.imported(model),
            a="lp shape=1x4x6x6 kernel=2 stride=1 p=1.5 lp_abs=true lp_scale=sum",
            b="avg shape=1x4x25 kernel=global",
        )

    def test_subgraphs_and_functions(self) -> None:
        model = model_from(
            """net (float[1, 2, 8, 8] x, bool flag, int64 trips, float[5, 1, 3, 6, 6] clip) => () {
              chosen = If(flag) <
                then_branch = t () => (a) { a = MaxPool<kernel_shape = [3, 3]>(x) },
                else_branch = e () => (b) { b = local.Shrink<window = [3, 3]>(x) }>
              c = GlobalMaxPool(chosen)
              steady, shrinking = Loop(trips, flag, x, x) <body = l (i, go, p, q) => (go, d, e) {
                d = MaxPool<kernel_shape = [5, 5], pads = [2, 2, 2, 2]>(p)
                e = MaxPool<kernel_shape = [2, 1]>(q)
              }>
              frames = Scan(clip) <num_scan_inputs = 1, body = s (frame) => (f) {
                f = GlobalAveragePool(frame)
              }>
              g = local.Twice(x)
            }
            <domain: "local", opset_import: ["": 13]>
            Shrink <window: ints = [2, 2]> (in) => (out) {
              out = AveragePool<kernel_shape: ints = @window>(in)
            }
            <domain: "local", opset_import: ["local": 1]>
            Twice (in) => (out) { half = local.Shrink(in) out = local.Shrink(half) }"""
        )
        imported = self.imported(model)
        self.assert_problems(
            imported,
            a="max shape=1x2x8x8 kernel=3 stride=1",
            out="avg shape=1x2x8x8 kernel=3 stride=1",
            c="max shape=1x2x6x6 kernel=global",
            d="max shape=1x2x8x8 kernel=5 stride=1 pad=2",
            e="max shape=1x2x?x8 kernel=2x1 stride=1",
            f="avg shape=1x3x6x6 kernel=global",
            avg_out="avg shape=1x2x8x8 kernel=2 stride=1",
            avg_out_2="avg shape=1x2x7x7 kernel=2 stride=1",
        )
        self.assertIn('# AveragePool "out" in local.Shrink "b" in If "chosen"', imported.manifest)

    def test_quantised_forms(self) -> None:
        model = model_from(
            """net (uint8[1, 4, 6, 6] q, int8[1, 6, 6, 4] last) => (float[] b)
              <float s = {0.5}, uint8 z = {3}, float t = {0.1}, uint8 w = {128}, int8 v = {-5}> {
              x = DequantizeLinear(q, s, z)
              a = AveragePool<kernel_shape = [2, 2]>(x)
              aq = QuantizeLinear(a, t, w)
              b = MaxPool<kernel_shape = [2, 2]>(x)
              bq = QuantizeLinear(b, s, z)
              sum = com.microsoft.QLinearAdd(aq, t, w, bq, s, z, t, w)
              both = com.microsoft.QLinearConcat<axis = 1>(t, w, sum, t, w, aq, t, w)
              c = com.microsoft.QLinearAveragePool<kernel_shape = [3, 3]>(both, t, w, s, z)
              d = com.microsoft.NhwcMaxPool<kernel_shape = [2, 3]>(last)
              e = com.microsoft.QLinearGlobalAveragePool<channels_last = 1>(d, s, v, t, v)
            }"""
        )
        self.assert_problems(
            self.imported(model),
            a="avg shape=1x4x6x6 dtype=u8 kernel=2 stride=1"
            " in_scale=0.5 in_zero=3 out_scale=0.1 out_zero=128",
            b="max shape=1x4x6x6 kernel=2 stride=1",
            c="avg shape=1x8x5x5 dtype=u8 kernel=3 stride=1"
            " in_scale=0.1 in_zero=128 out_scale=0.5 out_zero=3 quant_round=even_stored",
            d="max shape=1x6x6x4 layout=nhwc dtype=i8 kernel=2x3 stride=1",
            e="avg shape=1x5x4x4 layout=nhwc dtype=i8 kernel=global"
            " in_scale=0.5 in_zero=-5 out_scale=0.1 out_zero=-5",
        )

    def test_computed_shapes_and_ceilings_in_any_order(self) -> None:
        model = model_from(
            """net (float[n, 6, 4, 4] x, float[1, 128, 1] sound) => ()
              <int64 step = {8}, int64 frame = {16},
               int64[1] zero = {0}, int64[1] one = {1}, int64[1] two = {2}, int64[1] rest = {-1},
               int64[2] flat = {-1, 24}, int64[4] edges = {0, 0, 1, 2}, float[n, 6, 3, 3] a> {
              a = MaxPool<kernel_shape = [1, 1], strides = [2, 2], ceil_mode = 1>(x)
              shape = Shape(a)
              batch = Gather(shape, zero)
              channels = Gather(shape, one)
              half = Div(channels, two)
              target = Concat<axis = 0>(batch, half, two, rest)
              rows = Reshape(a, flat)
              folded = Reshape(rows, target)
              pads = Concat<axis = 0>(edges, edges)
              padded = Pad(folded, pads)
              b = GlobalMaxPool(padded)
              spectrum = STFT(sound, step, , frame)
              c = GlobalMaxPool(spectrum)
            }"""
        )
        model.graph.node.reverse()
        self.assert_problems(
            self.imported(model),
            a="max shape=?x6x4x4 kernel=1 stride=2",
            b="max shape=?x3x4x8 kernel=global",
            c="max shape=1x15x9x2 kernel=global",
        )

    def test_symbolic_extents_outrank_stale_stored_ones(self) -> None:
        self.assert_problems(
            self.imported(model_from(SYMBOLIC)),
            stem="max shape=?x4x?x? kernel=2",
            head="avg shape=?x4x?x? kernel=global",
        )

    def test_a_stale_shape_is_not_trusted_after_an_unknown_operator(self) -> None:
        model = model_from(
            """net (float[n, 4, h, w] image) => () <float[1, 4, 8, 8] v> {
              v = vendor.Act(image)
              a = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(v)
            }"""
        )
        for flags in [], ["--shape", "image=2x4x32x32"]:
            self.assert_problems(self.imported(model, *flags), a="max shape=?x?x?x? kernel=2")

    def test_valid_outranks_pads_for_the_next_layer_too(self) -> None:
        model = model_from(
            """net (float[1, 4, 8, 8] x) => () {
              a = MaxPool<kernel_shape = [3, 3], pads = [1, 1, 1, 1], auto_pad = "VALID">(x)
              b = GlobalAveragePool(a)
            }"""
        )
        self.assert_problems(
            self.imported(model),
            a="max shape=1x4x8x8 kernel=3 stride=1",
            b="avg shape=1x4x6x6 kernel=global",
        )

    def test_an_omitted_input_of_a_function_is_absent_in_its_subgraphs(self) -> None:
        model = model_from(
            """net (float[1, 4, 8, 8] x, bool c) => () {
              y = local.F(x, c)
              a = GlobalMaxPool(y)
            }
            <domain: "local", opset_import: ["": 17]>
            F (data, c, low) => (out) {
              out = If(c) <then_branch = one () => (p) { p = Clip(data, low) },
                           else_branch = two () => (q) { q = Relu(data) }>
            }"""
        )
        self.assert_problems(self.imported(model), a="max shape=1x4x8x8 kernel=global")

    def test_the_items_of_a_sequence_map(self) -> None:
        model = model_from(
            """net (seq(float[1, 4, 8, 8]) images) => () {
              out = SequenceMap(images) <body = each (item) => (a) { a = GlobalMaxPool(item) }>
            }"""
        )
        self.assert_problems(self.imported(model), a="max shape=1x4x8x8 kernel=global")

    def test_shape_flags(self) -> None:
        for flags in (
            ["--shape", "2x5x?x12"],
            ["--shape=image = [2, 5, ?, ?]", "--shape", "width=12"],
        ):
            self.assert_problems(
                self.imported(model_from(SYMBOLIC), *flags),
                stem="max shape=2x5x?x12 kernel=2",
                head="avg shape=2x5x?x6 kernel=global",
            )

    def test_external_data_is_read_if_small_and_not_missed_if_large(self) -> None:
        model = model_from(
            """net (float[1, 3, 8, 8] x) => () {
              y = Conv(x, weights)
              a = ReduceMean(y, axes)
            }""",
            opset=18,
        )
        for name, data in ("weights", np.ones((5, 3, 3, 3), "f4")), ("axes", np.array([2, 3])):
            model.graph.initializer.append(onnx.numpy_helper.from_array(data, name))
        path = self.folder / "net.onnx"
        onnx.save(
            model, path, save_as_external_data=True, all_tensors_to_one_file=False, size_threshold=0
        )
        (self.folder / "weights").unlink()
        self.assert_problems(self.imported(path), a="avg shape=1x5x6x6 kernel=global")
        (self.folder / "axes").unlink()
        self.assertIn("axes are not constants", self.poolgen("import", path, status=2).stderr)

    def test_lists_what_it_cannot_take(self) -> None:
        model = model_from(
            """net (float[1, 2, 8, 8] x, int32[1, 2, 8, 8] whole, float[1, 1, 2, 2, 2, 2] four,
                    uint8[1, 2, 8, 8] q, float s) => () <float[1, 7, 3, 3] declared> {
              declared = vendor.Mystery(x)
              taken = GlobalMaxPool(declared)
              a = ReduceMax<axes = [2, 3]>(whole)
              b = GlobalMaxPool(four)
              c = ReduceMean<axes = [3]>(x)
              d = vendor.FancyPool(x)
              e = GlobalMaxPool(d)
              f = MaxPool<kernel_shape = [2, 2], strides = [0, 1]>(x)
              g = com.microsoft.QLinearGlobalAveragePool(q, s, , s)
              h = MaxPool<kernel_shape = [2]>(x)
              i = MaxPool<kernel_shape = [2, 2], auto_pad = "SAME">(x)
              not_pooling = ReduceMean<axes = [1]>(x)
            }"""
        )
        imported = self.imported(model)
        self.assert_problems(imported, taken="max shape=1x7x3x3 kernel=global")
        reasons = {
            "a": "int32",
            "b": "6 axes",
            "c": "not exactly the spatial",
            "d": "does not know what FancyPool",
            "e": 'inference stops at vendor.FancyPool "d"',
            "f": "stride",
            "g": "scales",
            "h": "kernel_shape must list 2",
            "i": "SAME_UPPER",
        }
        for name, reason in reasons.items():
            self.assertRegex(imported.messages, f'(?m)^skipped \\S+ "{name}": .*{reason}')
        self.assertNotIn("not_pooling", imported.messages)
