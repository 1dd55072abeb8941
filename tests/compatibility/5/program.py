"""A deployed PyTorch program, with a pickle of a converted model and a file from save_kernels.

That file is kept as assembly. The program links it, and appends the digest that it had then.
"""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

import poolgen
import poolgen.torch


class Net(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pool = nn.MaxPool2d(2)

    def forward(self, x: Tensor) -> Tensor:
        return self.pool(x) + nn.functional.max_pool2d(x, 2)


def main() -> None:
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        sys.exit(77)
    frozen = Path(__file__).with_name("frozen")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "kernels.so")
        subprocess.run(["cc", "-shared", *frozen.glob("*.s"), "-o", file], check=True)
        code = file.read_bytes()
        file.write_bytes(code + hashlib.sha256(b"poolgen kernels 1" + code).digest())
        poolgen.load_kernels(file)
        os.environ.update(PATH=folder, POOLGEN_CACHE_DIR=folder)

        warnings.simplefilter("error", poolgen.torch.FallbackWarning)
        model = pickle.loads((frozen / "model.pickle").read_bytes())
        x = torch.arange(8.0).view(1, 1, 2, 4)
        assert model(x).flatten().tolist() == [10, 14]
        assert poolgen.torch.report(model).count("max shape=1x1x2x4") == 2


if __name__ == "__main__":
    main()
