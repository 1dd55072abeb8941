"""poolgen.torch.report."""

from collections.abc import Iterator

from torch import nn

from poolgen.torch._convert import verdict_on
from poolgen.torch._drop_in import DropIn
from poolgen.torch._reach import redirected_methods
from poolgen.torch._sites import Row, sites


def report(model: nn.Module) -> str:
    """A table of a model's pooling: where it is, what runs it, and the kernel or the reason.

    The choice depends on the input, so run the model first. It may be a converted model, or one
    that torch.compile has compiled with the backend "poolgen".
    """
    if not isinstance(model, nn.Module):
        raise TypeError(f"report takes a torch.nn.Module, not {type(model).__name__}")
    rows = list(dict.fromkeys(_rows_of(getattr(model, "_orig_mod", model))))
    if not rows:
        return "poolgen has found no pooling in this model"
    table = [("module", "call", "run by", "kernel or reason")]
    table += [(path or "(model)", *rest) for path, *rest in rows]  # type: ignore[misc]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def _rows_of(model: nn.Module) -> Iterator[Row]:
    compiled: set[int] = set()
    for path, module in model.named_modules():
        site = sites.get(id(module))
        rows = list(site.rows) if site else []
        if site and site.graphs:
            rows += [row for graph in site.graphs for row in graph()]
            compiled.update(map(id, module.modules()))
        for inner, name, runner, detail in rows:
            yield ".".join(filter(None, (path, inner))), name, runner, detail
        if not rows and id(module) not in compiled:
            yield from _unused(path, module)


def _unused(path: str, module: nn.Module) -> Iterator[Row]:
    kind = getattr(module, "original_name", type(module).__name__)
    if isinstance(module, DropIn):
        yield path, kind, "poolgen", "not called yet"
    elif methods := redirected_methods(module):
        yield path, f"{kind}.{methods[0]}", "poolgen", "no pooling call yet"
    elif verdict := verdict_on(module):
        yield path, kind, "PyTorch", verdict if isinstance(verdict, str) else "not converted"
