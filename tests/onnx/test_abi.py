"""Against ONNX Runtime's C++ package: the operator's interface, and the manual's program."""

import re
import subprocess
import sys
from pathlib import Path

from importing import ImportTest

ROOT = Path(__file__).resolve().parents[2]
HEADERS = f"-I{sys.prefix}/include/onnxruntime/core/session"

CHECKS = """
#include <onnxruntime_c_api.h>
#include "tools/onnx/operator/ort_abi.h"
#define CHECK(position, result, name, parameters) \\
  _Static_assert(offsetof(OrtApi, name) == position * sizeof(void *), #name);
POOLGEN_ORT_FUNCTIONS(CHECK)
#define SAME(ours, theirs) \\
  _Static_assert(offsetof(OrtOperator, ours) == offsetof(OrtCustomOp, theirs), #ours);
SAME(name, GetName) SAME(provider, GetExecutionProviderType) SAME(destroy, KernelDestroy)
SAME(input_type, GetInputType) SAME(input_count, GetInputTypeCount)
SAME(output_type, GetOutputType) SAME(output_count, GetOutputTypeCount)
SAME(input_kind, GetInputCharacteristic) SAME(output_kind, GetOutputCharacteristic)
SAME(input_memory, GetInputMemoryType) SAME(create, CreateKernelV2) SAME(compute, KernelComputeV2)
SAME(least_inputs, GetVariadicInputMinArity) SAME(inputs_share_type, GetVariadicInputHomogeneity)
SAME(least_outputs, GetVariadicOutputMinArity)
SAME(outputs_share_type, GetVariadicOutputHomogeneity)
SAME(first_opset, GetStartVersion) SAME(last_opset, GetEndVersion) SAME(aliasing, GetMayInplace)
_Static_assert(sizeof(OrtOperator) == sizeof(OrtCustomOp), "size");
_Static_assert((int)ort_invalid_argument == ORT_INVALID_ARGUMENT, "error");
_Static_assert((int)ort_variadic == INPUT_OUTPUT_VARIADIC, "variadic");
_Static_assert((int)ort_default_memory == OrtMemTypeDefault, "memory");
"""


class Abi(ImportTest):
    def test_positions_match_the_real_header(self) -> None:
        command = ["cc", HEADERS, f"-I{ROOT}", "-fsyntax-only", "-x", "c", "-"]
        subprocess.run(command, input=CHECKS, text=True, check=True)

    def test_the_manuals_program_finds_a_peak(self) -> None:
        (program,) = re.findall(
            r"```cpp.*?\n(.*?)```", (ROOT / "docs/convert.md").read_text(), re.S
        )
        (self.folder / "app.cpp").write_text(program)
        said = self.poolgen("convert", ROOT / "examples/keypoints.onnx", "--out", "fast").stdout
        self.assertIn("replaced MaxPool", said)
        libraries = [f"-L{sys.prefix}/lib", f"-Wl,-rpath,{sys.prefix}/lib", "-lonnxruntime"]
        subprocess.run(["c++", HEADERS, "app.cpp", *libraries], cwd=self.folder, check=True)
        subprocess.run(["./a.out"], cwd=self.folder, check=True)
