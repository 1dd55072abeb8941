"""The roundabout ways in which exporters spell pooling, and things that only look like it."""

from importing import ImportTest, model_from


class Spellings(ImportTest):
    def test_reductions(self) -> None:
        model = model_from(
            """net (float[1, 6, 5, 7] x, float[n, 3, h, w] open, float[2, 3, 4, 5, 6] volume) => ()
              <int64[2] middle = {1, 2}, int64[2] last = {2, 3}, float count = {30},
               float half = {0.5}, int64[1] two = {2}, int64[1] four = {4}> {
              least = ReduceMin<axes = [2, 3]>(x)
              a1 = ReduceMean<axes = [3], keepdims = 0>(x)
              a = ReduceMean<axes = [2], keepdims = 0>(a1)
              b1 = ReduceMax<axes = [1], keepdims = 0>(volume)
              b2 = ReduceMax<axes = [-2]>(b1)
              b = ReduceMax<axes = [1]>(b2)
              c = ReduceSum(x, middle)
              c1 = Div(c, count)
              d = ReduceSum(x, last)
              d1 = Mul(half, d)
              e = ReduceSum<keepdims = 0>(open, last)
              shape = Shape(open)
              sides = Slice(shape, two, four)
              area = ReduceProd(sides)
              real = Cast<to = 1>(area)
              e1 = Div(e, real)
              only_a_sum = ReduceSum(volume, middle)
            }"""
        )
        imported = self.imported(model)
        self.assert_problems(
            imported,
            least="min shape=1x6x5x7 kernel=global",
            a="avg shape=1x6x5x7 kernel=global",
            b="max shape=2x3x4x5x6 layout=ndhwc kernel=global",
            c="avg shape=1x6x5x7 layout=nhwc kernel=global",
            d="avg shape=1x6x5x7 kernel=global divisor=2",
            e="avg shape=?x3x?x? kernel=global",
        )
        self.assertEqual(imported.messages, "")

    def test_normalisations_are_not_pooling(self) -> None:
        model = model_from(
            """net (float[1, 10, 16] x, float[1, 7, 7, 8] image) => (statistics)
              <float two = {2}, float epsilon = {0.001}, int64[1] last = {-1}> {
              mean = ReduceMean<axes = [-1]>(x)
              centred = Sub(x, mean)
              square = Pow(centred, two)
              variance = ReduceMean<axes = [-1]>(square)
              safe = Add(variance, epsilon)
              deviation = Sqrt(safe)
              layer_norm = Div(centred, deviation)

              product = Mul(image, image)
              power = ReduceMean<axes = [3]>(product)
              root = Sqrt(power)
              inverse = Reciprocal(root)
              rms_norm = Mul(image, inverse)

              largest = ReduceMax<axes = [-1]>(layer_norm)
              shifted = Sub(layer_norm, largest)
              raised = Exp(shifted)
              total = ReduceSum(raised, last)
              softmax = Div(raised, total)

              frames = Transpose<perm = [0, 2, 1]>(softmax)
              pooled = ReduceMean<axes = [2]>(frames)
              offset = Sub(frames, pooled)
              spread = Mul(offset, offset)
              pooled_too = ReduceMean<axes = [2]>(spread)
              scale = Sqrt(pooled_too)
              statistics = Concat<axis = 1>(pooled, scale)
            }"""
        )
        imported = self.imported(model)
        self.assert_problems(imported, pooled="avg shape=1x16x10 kernel=global")
        self.assertIn('"pooled_too"', imported.manifest)
        self.assertEqual(imported.messages, "")

    def test_shapes_and_windows(self) -> None:
        model = model_from(
            """net (float[1, 4, 2, 10] x, float[n, 2, h, w] open, int64[4] target, int64[1] axis,
                    float[k, 5] rois, float[k, 6] rotated_rois) => () {
              a = AveragePool<kernel_shape = [3, 2], strides = [3, 2]>(x)
              after_a = GlobalMaxPool(a)
              reshaped = Reshape(open, target)
              b = GlobalAveragePool(reshaped)
              wider = Unsqueeze(open, axis)
              c = GlobalMaxPool(wider)
              d, indices = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(open)
              shape = Shape(open)
              e = MaxUnpool<kernel_shape = [2, 2], strides = [2, 2]>(d, indices, shape)
              f = mmcv.MMCVRoiAlign<aligned = 1, mode = "max", output_height = 2, output_width = 3,
                                    sampling_ratio = 0, spatial_scale = 0.5>(x, rois)
              after_f = GlobalMaxPool(f)
              turned = mmcv.MMCVRoIAlignRotated<aligned = 1, clockwise = 1, output_height = 3,
                  output_width = 2, sampling_ratio = 2, spatial_scale = 0.5>(x, rotated_rois)
              g = MaxPool<kernel_shape = [1, 2], strides = [1, 3], auto_pad = "SAME_UPPER">(x)
              moved = MaxPool<kernel_shape = [1, 2], strides = [1, 5], auto_pad = "SAME_UPPER">(x)
              may_move = MaxPool<kernel_shape = [1, 1], strides = [4, 4],
                                 auto_pad = "SAME_LOWER">(open)
            }"""
        )
        imported = self.imported(model)
        self.assert_problems(
            imported,
            a="avg shape=1x4x2x10 kernel=2x2 divisor=valid",
            after_a="max shape=1x4x1x5 kernel=global",
            b="avg shape=?x?x?x? kernel=global",
            c="max shape=?x?x?x?x? kernel=global",
            d="max shape=?x2x?x? kernel=2 indices=i64 index_scope=tensor",
            e="unpool shape=?x2x?x? output=? index_scope=tensor",
            f="roi_align shape=1x4x2x10 output=2x3 scale=0.5 aligned=true roi_reduce=max",
            turned="roi_align shape=1x4x2x10 output=3x2 scale=0.5 samples=2 aligned=true"
            " rotated=true clockwise=true",
            after_f="max shape=?x4x2x3 kernel=global",
            g="max shape=1x4x2x10 kernel=1x2 stride=1x3 same=upper",
        )
        self.assertRegex(imported.messages, 'skipped MaxPool "moved": .* padding is negative')
        self.assertRegex(imported.messages, 'skipped MaxPool "may_move": .* can be negative')

    def test_names_do_not_collide_and_every_node_is_listed(self) -> None:
        nodes = [f"y{i} = GlobalMaxPool(x)" for i in range(20)]
        nodes += ["z = GlobalAveragePool(x)", "u_shapes = GlobalLpPool(x)"]
        nodes += ["u = GlobalLpPool<p = 1>(x)"]
        model = model_from(f"net (float[n, 2, 8, 8] x) => () {{ {' '.join(nodes)} }}")
        model.graph.node[0].name, model.graph.node[20].name = "pool", "pool/shapes"
        imported = self.imported(model)
        self.assertEqual(list(imported.problems), ["pool", "avg_pool_shapes", "u_shapes", "lp_u"])
        self.assertEqual(imported.manifest.count("# GlobalMaxPool"), 20)
