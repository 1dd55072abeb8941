"""--fuse takes the right nodes, and the fused kernels compute what ONNX Runtime does."""

import re

import numpy as np
import onnx
from converting import ConvertTest, random_feeds, session
from importing import ImportTest, model_from

INPUTS = """float[2, 5, 9, 8] x, float[2, 5, 9, 8] other, float[5, 1, 1] gain, float[5] p,
  float[5] q, float[1] number, bool[2, 1, 9, 8] mask,
  uint8[2, 5, 9, 8] codes, float16[2, 5, 9, 8] half,
  double[2, 5, 9] line, double[5, 1] weights, float[2, 7, 5] tokens, float[2, 7, 1] present,
  float[2, 1] count"""
CONSTANTS = """float zero = {0}, float six = {6}, float three = {3}, float third = {0.3333333},
  float tiny = {0.000001}, float low = {-2.5}, uint8 c6 = {6}, uint8 c60 = {60}, float s = {0.5},
  float[5] variance = {1, 2, 0.5, 4, 3}, int64[8] pads = {0, 0, 2, 1, 0, 0, 1, 3},
  int64[8] ring = {0, 0, 1, 1, 0, 0, 1, 1}, int64[2] ends = {2, 1}, int64[1] last = {-1},
  int64[1] steps = {1}, int64[2] spatial = {2, 3}"""
MAX = "MaxPool<kernel_shape = [3, 3], strides = [2, 2]>"
AVG = "AveragePool<kernel_shape = [2, 3]>"
SAME = "<kernel_shape = [3, 3], pads = [1, 1, 1, 1]>"
BN = "BatchNormalization<epsilon = 0.01>(x, p, q, q, variance)"

# Each of these must become one kernel. They end in y.
WHOLE = [
    *(f'a = Pad<mode = "{mode}">(x, pads) y = {MAX}(a)' for mode in ("edge", "reflect", "wrap")),
    f'a = Pad<mode = "reflect">(x, pads) y = {AVG}(a)',
    f"a = Pad(x, pads) y = {MAX}(a)",
    f"a = Pad(x, ends, low, last) y = {AVG}(a)",
    f"a = Pad(codes, pads, c60) y = {MAX}(a)",
    "a = Pad(x, pads, low) y = LpPool<kernel_shape = [2, 2]>(a)",
    'a = Pad<mode = "edge">(x, pads) y = ReduceMean(a, spatial)',
    f"a = Pad(x, ring) y = AveragePool{SAME[:-1]}, count_include_pad = 1>(a)",
    "a = Pad(x, pads, six) y = MaxPool<kernel_shape = [2, 2], strides = [3, 3], ceil_mode = 1>(a)",
    """a = Pad(x, pads, six)
       y = AveragePool<kernel_shape = [3, 3], strides = [2, 2], ceil_mode = 1>(a)""",
    f"a = Exp(x) b = Pad(a, pads, low) c = {AVG}(b) y = Abs(c)",
    'a = Pad<mode = "reflect">(x, ring) b = AveragePool<kernel_shape = [3, 3]>(a) y = Sub(x, b)',
    f"a = Sigmoid(x) b = MaxPool{SAME}(a) c = Equal(a, b) y = Where(c, a, zero)",
    f"a = MaxPool{SAME}(x) y = Equal(a, x)",
    f"a = AveragePool{SAME}(x) b = Sub(a, x) c = Mul(b, gain) y = Add(c, other)",
    f"a = {BN} b = Relu(a) y = GlobalAveragePool(b)",
    "a = Clip(x, tiny) b = Pow(a, three) c = GlobalAveragePool(b) y = Pow(c, third)",
    "a = Mul(tokens, present) b = ReduceSum<keepdims = 0>(a, steps) y = Div(b, count)",
    "a = Where(mask, x, six) b = ReduceMin<keepdims = 0>(a, spatial) y = Mul(b, p)",
    f"a = {MAX}(codes) y = Clip(a, c6, c60)",
    f"a = Cast<to = 1>(codes) b = Mul(a, number) y = {AVG}(b)",
    f"a = Cast<to = 1>(codes) y = {AVG}(a)",
    f"a = Greater(x, other) b = Cast<to = 1>(a) c = {MAX}(b) y = Cast<to = 9>(c)",
    f"a = Cast<to = 1>(half) b = Neg(a) y = {MAX}(b)",
    "a = Mul(line, weights) b = MaxPool<kernel_shape = [3]>(a) y = Abs(b)",
    f"""a = DequantizeLinear(codes, s, c6) b = {MAX}(a)
        c = Clip(b, zero, six) y = QuantizeLinear(c, s, c60)""",
    f"a = LeakyRelu<alpha = 0.1>(x) b = PRelu(a, gain) c = {AVG}(b) d = HardSigmoid(c) y = Log(d)",
    f"a = HardSwish(x) b = {AVG}(a) c = Softsign(b) y = ThresholdedRelu<alpha = 0.1>(c)",
    f"a = Mean(x, other, six) b = {MAX}(a) c = Max(b, gain, third) d = Sqrt(c) y = Reciprocal(d)",
    f"a = Sum(x, gain, number) b = Min(a, three) c = Identity(b) d = {MAX}(c) y = Pow(d, three)",
    f"""a = MaxPool{SAME}(x) b = Less(a, other) c = GreaterOrEqual(a, third)
        d = LessOrEqual(x, zero) e = Xor(b, c) f = Not(d) g = And(e, f)
        h = IsNaN(a) i = Or(g, h) y = Or(i, mask)""",
]


def case_model(nodes: str) -> onnx.ModelProto:
    return model_from(f"net ({INPUTS}) => (y) <{CONSTANTS}> {{ {nodes} }}", opset=19)


class Imported(ImportTest):
    def test_kernels_compute_what_the_nodes_do(self) -> None:
        for nodes in WHOLE:
            with self.subTest(nodes):
                self.compare(case_model(nodes))

    def compare(self, model: onnx.ModelProto) -> None:
        imported = self.imported(model, "--fuse")
        for node in model.graph.node:
            self.assertIn(f'{node.op_type} "{node.output[0]}"', imported.manifest)
            self.assertIn(f'{node.op_type} "{node.output[0]}"', imported.messages)
        feeds = random_feeds(model)
        (expected,) = session(model.SerializeToString(), optimises=False).run(None, feeds)

        # The manifest's comments are all that a user has to go by.
        tensors = feeds | {t.name: onnx.numpy_helper.to_array(t) for t in model.graph.initializer}
        operands = re.findall(r'#   (\w+) is "(\w+)"(, as f32)?', imported.manifest)
        self.assertIn(("y", "y", ""), operands)
        for name, tensor, widened in (operand for operand in operands if operand[0] != "y"):
            data = tensors[tensor] if name == "x" else tensors[tensor].squeeze()
            np.save(self.folder / name, data.astype("f4") if widened else data)
        (problem,) = imported.problems.values()
        self.poolgen("run", problem, *(f"{name}={name}.npy" for name, *_ in operands))
        found = np.load(self.folder / "y.npy")
        self.assertEqual(found.dtype, "u1" if expected.dtype == bool else expected.dtype)
        self.assertEqual(found.squeeze().shape, expected.squeeze().shape)
        np.testing.assert_allclose(found.squeeze(), expected.squeeze(), 2e-5, 2e-6)

    def test_nothing_is_fused_without_the_flag(self) -> None:
        model = case_model(f"a = Relu(x) b = Pad(a, pads) c = {MAX}(b) y = Neg(c)")
        self.assert_problems(self.imported(model), c="max shape=2x5x12x12 kernel=3 stride=2")

    def test_a_node_that_something_else_reads_stays_outside(self) -> None:
        model = model_from(
            f"""net ({INPUTS}) => (result) <{CONSTANTS}> {{
              shared = Exp(x)
              private = Relu(shared)
              a = {MAX}(private)
              result = Neg(a)
              beyond = Abs(result)
              b = {AVG}(shared)
              left = Relu(b)
              right = Tanh(b)
              padded = Pad(other, pads)
              c = {MAX}(padded)
              also = Tanh(padded)
              between = Sigmoid(c)
              d = GlobalMaxPool(between)
              active = Relu(other)
              e, indices = {MAX}(active)
            }}""",
            opset=19,
        )
        imported = self.imported(model, "--fuse")
        self.assert_problems(
            imported,
            a="max shape=2x5x9x8 kernel=3 stride=2 pre={relu(x)} post={-y}",
            b="avg shape=2x5x9x8 kernel=2x3 stride=1",
            c="max shape=2x5x12x12 kernel=3 stride=2 post={sigmoid(y)}",
            d="max shape=2x5x5x5 kernel=global",
            e="max shape=2x5x9x8 kernel=3 stride=2 indices=i64 index_scope=tensor",
        )
        self.assertIn('Pad "padded" stays outside, as something else reads', imported.messages)

    def test_pads_that_do_not_fit_say_why(self) -> None:
        model = model_from(
            f"""net (float[1, 2, 8, 8] x, int64[8] given) => ()
              <int64[8] crop = {{0, 0, -1, 0, 0, 0, 0, 0}},
               int64[8] deep = {{0, 1, 0, 0, 0, 0, 0, 0}},
               int64[8] ring = {{0, 0, 1, 1, 0, 0, 1, 1}}> {{
              a = Pad(x, crop) a1 = {MAX}(a)
              b = Pad(x, deep) b1 = {MAX}(b)
              c = Pad(x, given) c1 = {MAX}(c)
              d = Pad(x, ring) d1 = MaxPool{SAME}(d)
            }}"""
        )
        imported = self.imported(model, "--fuse")
        self.assertNotIn("pad_mode", imported.manifest)
        for name, reason in zip(
            "abcd", ("crops", "channels", "constants", "another kind"), strict=True
        ):
            self.assertRegex(imported.messages, f'Pad "{name}" stays outside, as .*{reason}')

    def test_a_chain_too_long_for_an_expression_is_taken_in_part(self) -> None:
        squares = " ".join(f"v{i + 1} = Mul(v{i}, v{i})" for i in range(40))
        sums = " ".join(f"s{i + 1} = Add(s{i}, k{i})" for i in range(12))
        inputs = ", ".join(f"float[2, 1, 1] k{i}" for i in range(12))
        model = model_from(
            f"""net (float[1, 2, 8, 8] x, float[1, 2, 8, 8] s0, {inputs}) => () {{
              v0 = {MAX}(x) {squares} {sums} y = {AVG}(s12)
            }}"""
        )
        problems = self.imported(model, "--fuse").problems
        self.assertIn("post={y*y*", problems["v0"])
        self.assertEqual(problems["y"].count("[c]"), 8)

    def test_symbolic_shapes(self) -> None:
        model = model_from(
            """net (float[n, 4, h, w] x, float[n, 1, h, w] mask, float[m, 4, h, w] unrelated) => ()
              <int64[8] ring = {0, 0, 1, 1, 0, 0, 1, 1}> {
              padded = Pad<mode = "edge">(x, ring)
              a = AveragePool<kernel_shape = [3, 3]>(padded)
              difference = Sub(a, x)
              masked = Mul(difference, mask)
              may_broadcast = Add(masked, unrelated)
            }"""
        )
        self.assert_problems(
            self.imported(model, "--fuse"),
            a="avg shape=?x4x?x? kernel=3 stride=1 pad=1 pad_mode=edge post={(y-x)*post1[n,h,w]}",
        )


class Converted(ConvertTest):
    def test_fused_nodes_give_the_same_outputs(self) -> None:
        model = case_model("y = Identity(x)")
        del model.graph.node[:], model.graph.output[:]
        for number, nodes in enumerate(WHOLE):
            case = case_model(nodes).graph
            own = {node.output[0]: f"{node.output[0]}{number}_" for node in case.node}
            for node in case.node:
                for names in node.input, node.output:
                    names[:] = [own.get(name, name) for name in names]
            model.graph.node.extend(case.node)
            model.graph.output.add(name=own["y"])
        self.convert(model, "--all")
        self.assertEqual(set(self.operators()), {"Kernel", "Cast"})
        self.assert_same_outputs(random_feeds(model), 2e-5)

    def test_suppression_with_symbolic_shapes(self) -> None:
        wide = "MaxPool<kernel_shape = [9, 9], pads = [4, 4, 4, 4]>"
        model = model_from(
            f"""net (float[n, 1, h, w] x) => (y) <float zero = {{0}}> {{
              shape = Shape(x) zeros = ConstantOfShape(shape)
              a = {wide}(x) kept = Equal(x, a)
              real = Cast<to = 1>(kept) b = {wide}(real) covered = Greater(b, zero)
              rest = Where(covered, zeros, x) c = {wide}(rest) peaks = Equal(rest, c)
              free = Not(covered) new = And(peaks, free) both = Or(kept, new)
              y = Where(both, x, zeros)
            }}"""
        )
        self.convert(model)
        self.assertFalse({"MaxPool", "Equal", "Greater"} & {*self.operators()})
        for n, h, w in (1, 40, 50), (2, 7, 131):
            self.assert_same_outputs(random_feeds(model, n=n, h=h, w=w), 0)
        self.convert(model, "--no-fuse")
        self.assertEqual(self.operators().count("Kernel"), 3)
        self.assertIn("Equal", self.operators())

    def test_an_initializer_that_can_be_fed_is_not_built_in(self) -> None:
        model = model_from(
            f"net (float[1, 2, 8, 8] x, float k = {{2}}) => (y) {{ a = {MAX}(x) y = Mul(a, k) }}"
        )
        self.assertIn("post1[]", self.convert(model, "--all"))
        feeds = random_feeds(model)
        self.assert_same_outputs(feeds)
        self.assert_same_outputs({"x": feeds["x"]})
