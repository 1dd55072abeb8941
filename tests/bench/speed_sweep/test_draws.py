"""The sweep's draws, their variants, and the lines that users give in their place."""

import math
import unittest
from dataclasses import replace
from pathlib import Path

from peers.errors import BadInputError
from peers.layers import parse_problem
from peers.results import VARIANTS
from speed_sweep import draws
from speed_sweep.fields import FIELDS
from speed_sweep.variants import variant_lines

DRAWS = [draws.draw(1, number) for number in range(800)]


class DrawTest(unittest.TestCase):
    def test_a_draw_follows_from_its_seed_and_number_alone(self) -> None:
        self.assertEqual(draws.draw(1, 77), DRAWS[77])
        self.assertNotEqual(draws.draw(2, 77).problem, DRAWS[77].problem)
        self.assertEqual([draw.field for draw in DRAWS[: len(FIELDS)]], list(FIELDS))

    def test_the_draws_reach_every_kind_of_layer(self) -> None:
        problems = [draw.problem for draw in DRAWS]
        self.assertEqual(len({problem.layout for problem in problems}), 6)
        self.assertEqual({p.dtype for p in problems}, {"f32", "f16", "bf16", "u8", "i8"})
        self.assertEqual({p.op for p in problems if p.backward}, {"max", "avg", "roi_align"})
        self.assertEqual({name for d in DRAWS for name in d.variants}, set(VARIANTS) - {"as-given"})
        images = [draw.problem for draw in DRAWS if draw.field == "images"]
        self.assertEqual({image.shape[1] for image in images}, {1, 3, 4})
        self.assertIn((2160, 3840), {image.spatial for image in images})
        self.assertGreater(max(max(image.kernel) for image in images), 150)

    def test_rotated_boxes_and_volumes_reach_every_option(self) -> None:
        problems = [draws.draw(1, number, box_fields=True).problem for number in range(400)]
        self.assertTrue(all(p.needs_grid_sample and p.boxes for p in problems))
        for kind in (problems[0::2], problems[1::2]):
            choices = {(p.channels_last, p.backward, p.samples > 0, p.roi_reduce) for p in kind}
            self.assertEqual(len(choices), 12)  # a maximum is drawn only with fixed samples
            self.assertEqual({p.dtype for p in kind}, {"f32", "f16", "bf16", "f64"})
            self.assertEqual(len({(p.aligned, p.roi_border) for p in kind}), 4)
        self.assertEqual(len({(p.angle_unit, p.clockwise, p.levels > 1) for p in problems}), 8)
        self.assertEqual([(p.rotated, p.rank) for p in problems[:2]], [(True, 2), (False, 3)])

    def test_the_two_series_of_fields_are_never_mixed(self) -> None:
        self.assertTrue(draws.names_box_fields(["volume_boxes"]))
        self.assertFalse(draws.names_box_fields([]) or draws.names_box_fields(["boxes"]))
        with self.assertRaisesRegex(BadInputError, "sweep them alone"):
            draws.names_box_fields(["rotated", "boxes"])

    def test_every_window_fits_and_no_layer_is_huge(self) -> None:
        for draw in DRAWS + [draws.for_emulator(draw) for draw in DRAWS]:
            problem = draw.problem
            axes = zip(problem.spatial, problem.kernel, problem.pad, strict=False)
            self.assertTrue(all(size <= n + 2 * pad for n, size, pad in axes), draw)
            self.assertLessEqual(math.prod(problem.shape), 3840 * 2160 * 4, draw)
            self.assertEqual(problem.is_roi, problem.boxes > 0, draw)

    def test_a_pair_differs_only_in_its_window(self) -> None:
        for draw in DRAWS[len(FIELDS) - 1 :: len(FIELDS)]:
            wide, narrow = draw.layers().values()
            self.assertEqual((set(wide.kernel), set(narrow.kernel)), ({201}, {15}))
            self.assertEqual(replace(narrow, kernel=wide.kernel, pad=wide.pad), wide)

    def test_a_global_window_stays_global_for_the_emulator(self) -> None:
        for draw in DRAWS:
            self.assertEqual(draws.for_emulator(draw).problem.is_global, draw.problem.is_global)

    def test_variants(self) -> None:
        problem = parse_problem("max shape=2x3x8x9 kernel=3 stride=1 pad=1")
        window = "layout=nhwc kernel=3x3 stride=1x1 pad=1x1"
        self.assertEqual(
            variant_lines(replace(problem, channels_last=True)),
            {
                "fixed": f"max shape=2x8x9x3 {window}",
                "dyn-batch": f"max shape=?x8x9x3 {window}",
                "dyn-size": f"max shape=2x?x?x3 {window}",
                "dyn-all": f"max shape=?x?x?x? {window}",
                "dyn-window": "max shape=2x?x?x3 layout=nhwc kernel=? stride=1x1 pad=?",
                "strided": f"max shape=2x8x9x3 {window} strided=true",
                "dyn-strided": f"max shape=2x?x?x3 {window} strided=true",
            },
        )

    def test_numbers(self) -> None:
        self.assertEqual(draws.draw_numbers(["9", "2-4", "3"]), [2, 3, 4, 9])
        for text in ("4-2", "x", ""):
            self.assertRaisesRegex(BadInputError, "a range such as", draws.draw_numbers, [text])


class GivenLineTest(unittest.TestCase):
    def test_a_question_mark_keeps_its_number_for_the_run(self) -> None:
        draw = draws.parse_line("0", "AVG shape = 1x?10x?20x3 layout=nhwc kernel=?5 divisor=valid")
        self.assertEqual(
            draw.lines(draw.problem),
            {
                "fixed": "avg shape=1x10x20x3 layout=nhwc kernel=5x5 divisor=valid",
                "as-given": "avg shape=1x?x?x3 layout=nhwc kernel=? divisor=valid",
            },
        )

    def test_a_fixed_line_gets_every_variant(self) -> None:
        draw = draws.parse_line("0", "avg shape=1x7x9x64 layout=nhwc kernel=global")
        self.assertEqual((draw.problem.shape, draw.problem.kernel), ((1, 64, 7, 9), (7, 9)))
        self.assertEqual(len(draw.variants), 6)
        self.assertEqual(draw.with_only(["dyn-all"]).variants, ("fixed", "dyn-all"))

    def test_errors_name_the_line_and_the_fix(self) -> None:
        for line, message in {
            "max shape=1x?x9 kernel=2": "give each \\? its number",
            "max shape=1x4x9 layout=nhwc kernel=2": "needs a shape of 4 numbers",
            "max shape=1x4x9 layout=wide kernel=2": "layout is one of",
            "max shape=1x4x9 kernal=2": "did you mean 'kernel'",
            "max shape=1x4x9 layout=ncw layout=nwc kernel=2": "given twice",
            "": "expected a problem",
        }.items():
            with self.subTest(line), self.assertRaisesRegex(BadInputError, f"^'.*': .*{message}"):
                draws.given_draws([line], None)

    def test_the_hard_lines_read(self) -> None:
        given = draws.given_draws([], Path(draws.__file__).with_name("hard_lines.txt"))
        self.assertEqual({draw.variants for draw in given}, {("fixed", "as-given")})
