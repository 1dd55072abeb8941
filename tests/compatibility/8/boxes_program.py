"""A deployed PyTorch program that pools rotated boxes and volumes, without a compiler.

It has a pickle of its modules, one of them converted from MMCV's, and a file from save_kernels.
That file is kept as assembly, which the program links and seals.
"""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
import types
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

import poolgen
import poolgen.torch

FROZEN = Path(__file__).with_name("frozen")
MMCV = "mmcv.ops.roi_align_rotated"


class RoIAlignRotated(nn.Module):
    """In the place of MMCV's class, which the pickle names."""

    __module__ = MMCV

    def forward(self, input: Tensor, rois: Tensor) -> Tensor:
        raise AssertionError("the converted module did not use a kernel")


def imitate_mmcv() -> None:
    for name in "mmcv", "mmcv.ops", MMCV:
        sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[MMCV])["RoIAlignRotated"] = RoIAlignRotated


def check(turns: list[nn.Module], volumes: list[nn.Module]) -> None:
    image, volume = torch.arange(4.0).view(1, 1, 2, 2), torch.arange(8.0).view(1, 1, 2, 2, 2)
    for turn in turns:
        y = turn(image, torch.tensor([[0, 1, 1, 2, 2, torch.pi / 2]]))
        assert y.flatten().round(decimals=4).tolist() == [1, 3, 0, 2]
    for pool in volumes:
        assert pool(volume, [torch.tensor([[0.0, 0, 1, 2, 2, 2]])]).item() == 5.5


def main() -> None:
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        sys.exit(77)
    imitate_mmcv()
    warnings.simplefilter("error", poolgen.torch.FallbackWarning)
    with tempfile.TemporaryDirectory() as folder:
        kernels = Path(folder, "boxes.so")
        subprocess.run(["cc", "-shared", *FROZEN.glob("*.s"), "-lm", "-o", kernels], check=True)
        seal = hashlib.sha256(b"poolgen kernels 1" + kernels.read_bytes()).digest()
        with kernels.open("ab") as file:
            file.write(seal)
        poolgen.load_kernels(kernels)
        os.environ.update(PATH=folder, POOLGEN_CACHE_DIR=folder)

        turns, volumes = pickle.loads((FROZEN / "modules.pickle").read_bytes())
        turns.append(
            poolgen.torch.RoIAlignRotated(
                output_size=2,
                spatial_scale=1,
                sampling_ratio=1,
                aligned=True,
                clockwise=True,
                angle_unit="radians",
            )
        )
        volumes.append(
            poolgen.torch.RoIAlign3d(output_size=1, spatial_scale=1, sampling_ratio=1, aligned=True)
        )
        check(turns, volumes)


if __name__ == "__main__":
    main()
