"""poolgen.compile on NumPy and other DLPack arrays."""

import ctypes
import multiprocessing
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np

import poolgen

SMALL = "max shape=1x2x4x6 kernel=2"
LARGE = "max shape=4x32x256x256 kernel=2"  # enough to be shared among threads
ALIGN = "roi_align shape=1x1x4x4 output=1 samples=1"


def noise(*shape: int) -> Any:
    return np.random.default_rng(0).random(shape, np.float32)


def halved(x: Any) -> Any:
    rows = np.maximum(x[..., ::2, :], x[..., 1::2, :])
    return np.maximum(rows[..., ::2], rows[..., 1::2])


class Foreign:
    """An array of some other library, from before DLPack 1."""

    def __init__(self, array: Any, device_type: int = 1) -> None:
        self._array, self._device_type, self.shape = array, device_type, array.shape

    def __dlpack__(self, stream: None = None) -> Any:
        capsule = self._array.__dlpack__()
        signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        tensor = signature(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
        ctypes.c_int32.from_address(tensor + 8).value = self._device_type
        return capsule


class Calls(unittest.TestCase):
    def test_describes_itself(self) -> None:
        pool = poolgen.compile("MAX kernel=2,2 shape=[1, 2, 4, 6]")
        self.assertEqual(pool.problem, "max shape=1x2x4x6 kernel=2x2")
        self.assertEqual(pool.inputs, (("x", "f32", (1, 2, 4, 6)),))
        self.assertEqual(pool.outputs, (("y", "f32", (1, 2, 2, 3)),))
        self.assertEqual(poolgen.compile(ALIGN).inputs[1], ("rois", "f32", (None, 5)))

    def test_allocates_or_writes_in_place(self) -> None:
        pool, x = pickle.loads(pickle.dumps(poolgen.compile(SMALL))), noise(1, 2, 4, 6)
        x.flags.writeable = False
        np.testing.assert_array_equal(pool(x), halved(x), strict=True)
        np.testing.assert_array_equal(pool(Foreign(x.copy())), halved(x), strict=True)
        for wrap in (np.asarray, Foreign):
            y = np.zeros((1, 2, 2, 3), np.float32)
            out = wrap(y)
            references = sys.getrefcount(x), sys.getrefcount(y)
            self.assertIs(pool(x, out=out), out)
            self.assertEqual((sys.getrefcount(x), sys.getrefcount(y)), references)
            np.testing.assert_array_equal(y, halved(x))

    def test_several_outputs_and_bf16_as_bits(self) -> None:
        pool = poolgen.compile("max shape=1x1x4 kernel=2 dtype=bf16 indices=i32")
        bits = (np.array([[[-1, -2, 3, 4]]], np.float32).view(np.uint32) >> 16).astype(np.uint16)
        y, indices = pool(bits)
        np.testing.assert_array_equal(y, bits[..., [0, 3]], strict=True)
        np.testing.assert_array_equal(indices, np.array([[[0, 3]]], np.int32), strict=True)

    def test_expressions_take_further_arrays(self) -> None:
        pool = poolgen.compile("max shape=?x2x4x6 kernel=2 pre={x*gain[c]} post={y + bias[]}")
        self.assertEqual([operand.name for operand in pool.inputs], ["x", "gain", "bias"])
        x = noise(3, 2, 4, 6)
        gain, bias = np.array([2, -4], np.float32), np.array(0.5, np.float32)
        expected = halved(x * gain[:, None, None]) + bias
        np.testing.assert_array_equal(pool(x, gain, bias), expected, strict=True)
        with self.assertRaisesRegex(poolgen.OperandError, "gain"):
            pool(x, gain[:1], bias)

    def test_uint16_is_bf16_only_where_the_problem_says_so(self) -> None:
        codes = np.array([[[3, 2, 256, 512]]], np.uint16)
        bits = (codes.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
        line = "min shape=1x1x4 kernel=2 post={y} "
        to_bits = poolgen.compile(line + "dtype=u16 out_dtype=bf16")
        np.testing.assert_array_equal(to_bits(codes), bits[..., 1:3], strict=True)
        to_codes = poolgen.compile(line + "dtype=bf16 out_dtype=u16")
        np.testing.assert_array_equal(to_codes(bits), codes[..., 1:3], strict=True)

    def test_refuses_what_does_not_fit_and_writes_nothing(self) -> None:
        pool, x, y = poolgen.compile(SMALL), noise(1, 2, 4, 6), np.zeros((1, 2, 2, 3), np.float32)
        locked = y.view()
        locked.flags.writeable = False
        misaligned = np.zeros(x.nbytes + 1, np.uint8)[1:].view(np.float32).reshape(x.shape)
        for cause, source, out in (
            ("x.*f64", x.astype(np.float64), y),
            ("x.*byte order", x.astype(">f4"), y),
            ("x.*1x2x6x4", noise(1, 2, 6, 4), y),
            ("x.*2x4x6", x[0], y),
            ("x.*stride", np.asfortranarray(x), y),
            ("x.*stride", x[:, ::-1], y),
            ("x.*(CUDA|device)", Foreign(x, device_type=2), y),
            ("x.*misaligned", misaligned, y),
            ("y.*f16", x, y.astype(np.float16)),
            ("y.*read-only", x, locked),
            ("y overlaps x", x, x.reshape(-1)[:12].reshape(y.shape)),
        ):
            with self.subTest(cause), self.assertRaisesRegex(poolgen.OperandError, cause):
                pool(source, out=out)
        self.assertFalse(y.any())
        misuses: list[tuple[str, Callable[[], Any]]] = [
            ("takes x, but 2", lambda: pool(x, y)),
            ("writes y, but 2", lambda: pool(x, out=(y, y))),
            ("x is a list", lambda: pool(x.tolist())),
        ]
        for cause, misuse in misuses:
            self.assertRaisesRegex(TypeError, cause, misuse)

    def test_any_number_of_boxes_and_bad_ones(self) -> None:
        align, x = poolgen.compile(ALIGN), np.arange(16, dtype=np.float32).reshape(1, 1, 4, 4)
        rois = np.array([[0, 0, 0, 2, 2], [0, 1, 1, 3, 3], [1, 0, 0, 2, 2]], np.float32)
        for count in range(3):
            self.assertEqual(align(x, rois[:count]).ravel().tolist(), [5, 10][:count])
        with self.assertRaises(poolgen.BadBoxError) as caught:
            align(x, rois)
        self.assertEqual(caught.exception.result.ravel().tolist(), [5, 10, 0])

    def test_a_bad_index(self) -> None:
        unpool = poolgen.compile("unpool shape=1x1x2 kernel=2")
        with self.assertRaises(poolgen.BadIndexError) as caught:
            unpool(np.ones((1, 1, 2), np.float32), np.array([[[1, 4]]]))
        self.assertEqual(caught.exception.result.ravel().tolist(), [0, 1, 0, 0])

    def test_bad_problems_and_options(self) -> None:
        cases: list[tuple[str, str, dict[str, Any]]] = [
            ("did you mean kernel", "max shape=1x1x4 kernal=2", {}),
            ("NUL", SMALL + "\0 pad=1", {}),
            ("unknown", SMALL, {"target": "avx3"}),
            ("C runtime", SMALL, {"target": "cuda"}),
            ("CPU lacks", SMALL, {"target": "arm-neon"}),
            ("threads is -1", SMALL, {"threads": -1}),
            ("no tuning file", SMALL, {"tuning": "missing.tuning"}),
            ("test_compile.py", SMALL, {"tuning": __file__}),
            ("quick", SMALL, {"schedule": 'quick"\nname = "'}),
        ]
        for cause, line, options in cases:
            with self.subTest(cause), self.assertRaisesRegex(poolgen.ProblemError, cause):
                poolgen.compile(line, **options)


class RunTimeShapes(unittest.TestCase):
    def test_extents_and_strides_come_from_the_arrays(self) -> None:
        pool = poolgen.compile("max shape=?x2x?x? kernel=2 strided=true")
        self.assertEqual(pool.extents, ("batch", "height", "width"))
        self.assertEqual(pool.outputs[0].shape, (None, 2, None, None))
        for shape in ((1, 2, 2, 2), (3, 2, 8, 38), (0, 2, 4, 4), (1, 2, 2, 2)):
            x = noise(*shape)
            np.testing.assert_array_equal(pool(x), halved(x), strict=True)

        x, joined = noise(2, 4, 12, 30)[:, ::2, 2:, 4:], np.zeros((2, 5, 5, 13), np.float32)
        pool(x, out=joined[:, 1:3])
        np.testing.assert_array_equal(joined[:, 1:3], halved(x))
        self.assertFalse(joined[:, [0, 3, 4]].any())
        for cause, source in (
            ("x.*stride", x[..., ::2]),
            ("x.*2x1x", x[:, :1]),
            ("height", x[:, :, :1]),
        ):
            self.assertRaisesRegex(poolgen.OperandError, cause, pool, source)

    def test_a_window_is_given_by_name(self) -> None:
        pool, x = poolgen.compile("max shape=1x1x6 kernel=? stride=2"), noise(1, 1, 6)
        (name,) = pool.extents
        for size in (2, 5):
            windows = np.lib.stride_tricks.sliding_window_view(x, size, 2)[:, :, ::2]
            np.testing.assert_array_equal(pool(x, **{name: size}), windows.max(3), strict=True)
        self.assertRaisesRegex(poolgen.OperandError, f"pass it as {name}=", pool, x)
        self.assertRaisesRegex(TypeError, name, pool, x, size=2)
        for size in (-1, 0, 7, 2**64 + 2):
            self.assertRaises(poolgen.OperandError, pool, x, **{name: size})


class Threads(unittest.TestCase):
    def setUp(self) -> None:
        self.pool, self.x = poolgen.compile(LARGE, threads=3), noise(4, 32, 256, 256)

    def test_many_callers(self) -> None:
        expected = halved(self.x)
        with ThreadPoolExecutor(6) as callers:
            for y in callers.map(self.pool, [self.x] * 12):
                self.assertTrue((y == expected).all())

    def test_other_threads_run_during_a_call(self) -> None:
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        y, gate, woken = self.pool(self.x), threading.Lock(), []
        gate.acquire()
        sys.setswitchinterval(1000)  # so the GIL moves only where it is given up
        thread = threading.Thread(target=lambda: woken.append(gate.acquire()))
        thread.start()
        gate.release()
        self.assertTrue(any(self.pool(self.x, out=y) is y and woken for _ in range(2000)))
        thread.join()

    def test_the_child_of_a_fork_has_workers_of_its_own(self) -> None:
        expected = self.pool(self.x)

        def child() -> None:
            is_right = (self.pool(self.x) == expected).all()
            os._exit(0 if is_right and len(list(Path("/proc/self/task").iterdir())) == 3 else 1)

        process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
        process.start()
        process.join(120)
        self.assertEqual(process.exitcode, 0)


class Cache(unittest.TestCase):
    SCRIPT = f"""
import sys, numpy, poolgen
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("built"))
y = poolgen.compile("{SMALL}")(numpy.arange(48, dtype="f").reshape(1, 2, 4, 6))
assert y.max() == 47 and "torch" not in sys.modules
"""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(mock.patch.dict(os.environ, POOLGEN_CACHE_DIR=str(self.folder)))

    def builders_among(self, processes: int) -> int:
        command = [sys.executable, "-c", self.SCRIPT]
        started = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(processes)]
        printed = [process.communicate()[0] for process in started]
        self.assertEqual([process.returncode for process in started], [0] * processes)
        return sum(map(bool, printed))

    def test_is_built_once_and_again_after_damage(self) -> None:
        self.assertEqual(self.builders_among(3), 1)
        (entry,) = self.folder.glob("python/*.so")
        whole = entry.read_bytes()
        for damaged in (whole[:5000], whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:]):
            entry.write_bytes(damaged)
            self.assertEqual(self.builders_among(1), 1)
        self.assertEqual(self.builders_among(1), 0)

    def test_follows_a_tuning_files_contents(self) -> None:
        file, pool = self.folder / "tuning", poolgen.compile(SMALL)
        self.assertNotIn("direct", pool.schedule)
        start = f"""version = 1
            [[entry]]
            problem = "{pool.problem}"
            target = "{pool.target}"
            device = "Any"
            """
        file.write_text(start + 'schedule = "direct"')
        self.assertIn("direct", poolgen.compile(SMALL, tuning=file).schedule)
        file.write_text(start + 'schedule = "gone"')
        for _ in range(2):
            with self.assertWarnsRegex(RuntimeWarning, "gone"):
                self.assertEqual(poolgen.compile(SMALL, tuning=file).schedule, pool.schedule)

    def test_a_stall_always_warns_and_can_be_forbidden(self) -> None:
        if poolgen.compile(SMALL).target != "x86-avx512":
            self.skipTest("only AVX-512 has a fallback")
        line = SMALL + " dtype=u8"
        with mock.patch.dict(os.environ, POOLGEN_STALL_SECONDS="0.001"):
            for _ in range(2):
                with self.assertWarnsRegex(RuntimeWarning, "stalled"):
                    self.assertEqual(poolgen.compile(line).target, "x86-avx2")
            with self.assertRaisesRegex(poolgen.CompileError, "forbidden"):
                poolgen.compile(line, fallback=False)

    def test_drops_the_oldest_entries_past_its_bound(self) -> None:
        (self.folder / "python").mkdir()
        old, foreign = self.folder / "python" / ("0" * 32 + ".so"), self.folder / "python/mine.so"
        for path in old, foreign:
            path.write_bytes(bytes(1 << 20))
        with mock.patch.dict(os.environ, POOLGEN_CACHE_MAX_MB="1"):
            poolgen.compile(SMALL)
        self.assertEqual((old.exists(), foreign.exists()), (False, True))
        self.assertEqual(len(list(self.folder.glob("python/*.so"))), 2)

    def test_is_done_without_if_it_cannot_be_written(self) -> None:
        (self.folder / "python").touch()
        x = noise(1, 2, 4, 6)
        np.testing.assert_array_equal(poolgen.compile(SMALL)(x), halved(x))
