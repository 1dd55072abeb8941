"""Layer lists, and the lines that they become."""

import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from differential.problems import FAMILIES, Scope, draw
from peers.errors import BadInputError
from peers.layers import BOX_LIST, DEFAULT_LIST, parse_layers, parse_problem, read_layers, select

LIST = """
first max shape=1x8x9x9 kernel=3
# group: types
pool1 avg shape=1x8x9x9 kernel=global dtype=u8  # a remark
pool2 max shape=1x8x9 kernel=2
"""


class ProblemTest(unittest.TestCase):
    def test_lines_give_the_shape_in_the_layouts_order(self) -> None:
        problem = parse_problem(
            "avg shape=2x8x9x7 kernel=3 stride=1 pad=1x0 count_include_pad=false"
        )
        options = "kernel=3x3 stride=1x1 pad=1x0 divisor=valid"
        self.assertEqual(problem.line(), f"avg shape=2x8x9x7 layout=nchw {options}")
        self.assertEqual(
            replace(problem, channels_last=True).line(), f"avg shape=2x9x7x8 layout=nhwc {options}"
        )

    def test_boxes_are_no_part_of_the_line(self) -> None:
        problem = parse_problem(
            "roi_align shape=1x2x9x9 output=7 boxes=5 aligned=true pass=backward"
        )
        self.assertEqual(problem.boxes, 5)
        self.assertEqual(
            problem.line(),
            "roi_align shape=1x2x9x9 layout=nchw pass=backward output=7x7 aligned=true",
        )

    def test_spellings_agree(self) -> None:
        self.assertEqual(
            parse_problem("MAX Shape = 1X2X4X6\tkernel=GLOBAL"),
            parse_problem("max shape=1,2,4,6 kernel=4x6 stride=4x6 pad=0 dilation=1"),
        )

    def test_only_even_adaptive_windows_become_ordinary(self) -> None:
        even = parse_problem("avg shape=1x2x12x8 output=3x4")
        self.assertEqual(even.with_even_windows(), parse_problem("avg shape=1x2x12x8 kernel=4x2"))
        uneven = parse_problem("avg shape=1x2x12x8 output=3")
        self.assertEqual(uneven.with_even_windows(), uneven)

    def test_a_ceiling_overhangs(self) -> None:
        problem = parse_problem("max shape=1x1x56x55 kernel=3 stride=2 ceil_mode=true")
        self.assertEqual(problem.overhang((28, 27)), (1, 0))


class ListTest(unittest.TestCase):
    def test_layers_carry_their_group_and_line(self) -> None:
        self.assertEqual(
            [(layer.name, layer.group, layer.origin) for layer in parse_layers(LIST, "f")],
            [("first", "core", "f:2"), ("pool1", "types", "f:4"), ("pool2", "types", "f:5")],
        )

    def test_a_list_saved_on_windows_reads_the_same(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "list.txt")
            path.write_text(LIST, encoding="utf-8-sig", newline="\r\n")
            self.assertEqual(read_layers(path), parse_layers(LIST, str(path)))

    def test_the_lists_have_every_operator(self) -> None:
        default = read_layers(DEFAULT_LIST)
        other = read_layers(DEFAULT_LIST.with_name("other_layers.txt"))
        self.assertEqual(len(default), 50)
        self.assertEqual(
            {layer.problem.op for layer in default + other},
            {"max", "avg", "lp", "subsample", "unpool", "roi_align", "roi_pool"},
        )

    def test_the_box_list_has_only_what_torchvision_lacks(self) -> None:
        problems = [layer.problem for layer in read_layers(BOX_LIST)]
        self.assertTrue(all(problem.needs_grid_sample for problem in problems))
        self.assertEqual(len({(p.rank, p.backward, p.samples > 0) for p in problems}), 8)
        self.assertTrue(problems[2].line().endswith(" rotated=true clockwise=true levels=4"))

    def test_errors_name_the_line_and_the_fix(self) -> None:
        for line, message in {
            "b max shape=1x1x4 kernal=2": "unknown key 'kernal'; did you mean 'kernel'",
            "b maxx shape=1x1x4 kernel=2": "did you mean 'max'",
            "b max shape=1x1x4 kernel=2 stride=0": "stride=0: expected whole numbers from 1",
            "b max shape=1x1x4 kernel=2 kernel=2": "'kernel' is given twice",
            "b max shape=1x1x4 kernel=2x2": "kernel needs one number",
            "b max shape=1x1x4 kernel 2": "expected key=value",
            "b max kernel=2": "shape must be",
            "b roi_align shape=1x1x4x4 output=2": "need boxes=COUNT",
            "max shape=1x1x4 kernel=2": "expected NAME OP",
            "a max shape=1x1x4 kernel=2": "already used at f:1",
        }.items():
            with self.subTest(line), self.assertRaisesRegex(BadInputError, f"^f:2: .*{message}"):
                parse_layers(f"a max shape=1x1x4 kernel=2\n{line}", "f")

    def test_selection(self) -> None:
        layers = parse_layers(LIST, "f")
        self.assertEqual(select(layers, [], []), layers)
        self.assertEqual(select(layers, ["types"], []), layers[1:])
        self.assertEqual(select(layers, [], ["*2", "first"]), [layers[0], layers[2]])
        with self.assertRaisesRegex(BadInputError, "did you mean 'types'"):
            select(layers, ["type"], [])
        with self.assertRaisesRegex(BadInputError, "unknown layer 'first'"):
            select(layers, ["types"], ["first"])


class RandomProblemsTest(unittest.TestCase):
    def test_a_seed_repeats_and_reaches_everything(self) -> None:
        problems = [draw(Scope(), 5, number) for number in range(40 * len(FAMILIES))]
        self.assertEqual(problems[77], draw(Scope(), 5, 77))
        self.assertNotEqual(problems[77], draw(Scope(), 6, 77))
        self.assertEqual(len({(problem.op, problem.backward) for problem in problems}), 14)
        self.assertEqual(len({problem.layout for problem in problems}), 6)
        self.assertEqual(len({problem.dtype for problem in problems}), 6)

    def test_a_scope_is_kept(self) -> None:
        scope = Scope(["avg", "roi_align"], ["bf16"], ["3"], ["backward"])
        drawn = [draw(scope, 1, number) for number in range(20)]
        self.assertEqual(
            {(p.op, p.dtype, p.rank, p.backward) for p in drawn}, {("avg", "bf16", 3, True)}
        )
