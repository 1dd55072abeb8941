"""The stand-ins for torch.nn's pooling modules. They read their attributes on every call."""

import math
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.nn.functional import _unpool_output_size

from poolgen.torch._fallback import DropIn, obstacle
from poolgen.torch._layer import Layer, Sizes, is_channels_last, sizes
from poolgen.torch._operators import apply

_MOST_TAPS_FOR_U8 = 255


class _Window(DropIn):
    _rank: ClassVar[int]

    def forward(self, input: Tensor) -> Any:
        if case := self._obstacle(input):
            return self._fall_back(case, input)
        return self._pool(input)

    def _obstacle(self, x: Tensor) -> str:
        return obstacle(x) or ("" if 0 < x.dim() - self._rank < 3 else "this number of axes")

    def _layer(self, needs_gradient: bool, channels_last: bool) -> Layer:
        raise NotImplementedError

    def _stride(self, kernel: Sizes) -> Sizes:
        return kernel if self.stride is None else sizes(self.stride, self._rank) or kernel

    def _pool(self, x: Tensor) -> Any:
        needs_gradient = x.requires_grad and torch.is_grad_enabled()
        is_batch = x.dim() > self._rank + 1
        layer = self._layer(needs_gradient, is_batch and is_channels_last(x))
        if self._rank == 3:
            x = _autocast(x)
        outputs = apply(layer, [x if is_batch else x.unsqueeze(0)], needs_gradient)
        if layer.channels_last and not _keeps_channels_last(layer):
            outputs = [output.contiguous() for output in outputs]
        if not is_batch:
            outputs = [output.squeeze(0) for output in outputs]
        return (outputs[0], outputs[1]) if layer.indices == "i64" else outputs[0]


def _keeps_channels_last(layer: Layer) -> bool:
    """Whether PyTorch's does. Code that follows may count on a contiguous result."""
    is_max_window = layer.kind == "max" and not layer.output
    if layer.rank == 1:
        return not is_max_window or bool(layer.indices)
    return layer.rank == 2 or is_max_window


def _autocast(x: Tensor) -> Tensor:
    """For the layers that PyTorch runs in f32 under autocast."""
    return x.float() if torch.is_autocast_enabled("cpu") and x.dtype != torch.float64 else x


class _Max(_Window):
    def _layer(self, needs_gradient: bool, channels_last: bool) -> Layer:
        rank = self._rank
        kernel = sizes(self.kernel_size, rank)
        indices = "i64" if self.return_indices else ""
        if needs_gradient and not indices:
            indices = "u8" if math.prod(kernel) <= _MOST_TAPS_FOR_U8 else "i32"
        return Layer(
            "max",
            rank,
            kernel,
            self._stride(kernel),
            sizes(self.padding, rank),
            sizes(self.dilation, rank),
            ceil_mode=bool(self.ceil_mode),
            indices=indices,
            channels_last=channels_last,
        )


class _Avg(_Window):
    def _obstacle(self, x: Tensor) -> str:
        if self._rank > 1 and self.divisor_override is not None and self.divisor_override < 1:
            return "a negative divisor"
        return super()._obstacle(x)

    def _layer(self, needs_gradient: bool, channels_last: bool) -> Layer:
        rank = self._rank
        kernel = sizes(self.kernel_size, rank)
        divisor = "padded" if self.count_include_pad else "valid"
        if rank > 1 and self.divisor_override is not None:
            divisor = str(self.divisor_override)
        return Layer(
            "avg",
            rank,
            kernel,
            self._stride(kernel),
            sizes(self.padding, rank),
            ceil_mode=bool(self.ceil_mode),
            divisor=divisor,
            channels_last=channels_last,
        )


class _Lp(_Window):
    def _obstacle(self, x: Tensor) -> str:
        if not 0 < self.norm_type < math.inf:
            return "a norm that is infinite or not positive"
        return super()._obstacle(x)

    def _layer(self, needs_gradient: bool, channels_last: bool) -> Layer:
        kernel = sizes(self.kernel_size, self._rank)
        return Layer(
            "lp",
            self._rank,
            kernel,
            self._stride(kernel),
            ceil_mode=bool(self.ceil_mode),
            p=float(self.norm_type),
            channels_last=channels_last,
        )


class _Adaptive(_Window):
    _kind: ClassVar[str]

    def _obstacle(self, x: Tensor) -> str:
        if not isinstance(self.output_size, int):
            output = tuple(self.output_size)
            if len(output) != self._rank:
                return "this output_size"
            if None in output:
                if self._kind == "max" and self.return_indices:
                    return "indices with None in output_size"
                pooled = [axis for axis, size in enumerate(output) if size is not None]
                if not pooled or pooled[-1] - pooled[0] >= len(pooled):
                    return "an output_size with None between its sizes, or with nothing else"
        return super()._obstacle(x)

    def _layer(self, needs_gradient: bool, channels_last: bool) -> Layer:
        return self._layer_to(sizes(self.output_size, self._rank), needs_gradient, channels_last)

    def _layer_to(self, output: Sizes, needs_gradient: bool, channels_last: bool) -> Layer:
        indices = ""
        if self._kind == "max":
            indices = "i64" if self.return_indices else "i32" if needs_gradient else ""
        return Layer(
            self._kind, len(output), output=output, indices=indices, channels_last=channels_last
        )

    def _pool(self, x: Tensor) -> Any:
        if isinstance(self.output_size, int) or None not in self.output_size:
            return super()._pool(x)
        return self._pool_some_axes(_autocast(x) if self._rank == 3 else x)

    def _pool_some_axes(self, x: Tensor) -> Tensor:
        """An output size cannot be left to run time, but the batch and the channels can. So the
        axes that None keeps count as those: the ones stored before the pooled axes, and after."""
        output = tuple(size for size in self.output_size if size is not None)
        first = x.dim() - self._rank + [size is None for size in self.output_size].index(False)
        channels_last = self._rank == 2 and x.dim() == 4 and is_channels_last(x)
        if channels_last:
            x, first = x.movedim(1, -1), first - 1
        before, after = x.shape[:first], x.shape[first + len(output) :]
        pooled = x.shape[first : first + len(output)]
        images = x.reshape(math.prod(before), *pooled, math.prod(after)).movedim(-1, 1)

        needs_gradient = x.requires_grad and torch.is_grad_enabled()
        layer = self._layer_to(output, needs_gradient, len(after) > 0)
        y = apply(layer, [images], needs_gradient)[0]
        y = y.movedim(1, -1).reshape(*before, *output, *after)
        return y.movedim(-1, 1) if channels_last else y


class _Unpool(_Window):
    def forward(  # type: ignore[override]
        self, input: Tensor, indices: Tensor, output_size: list[int] | None = None
    ) -> Any:
        if case := self._obstacle(input):
            return self._fall_back(case, input, indices, output_size)
        rank, x = self._rank, _autocast(input)
        window = [list(sizes(v, rank)) for v in (self.kernel_size, self.stride, self.padding)]
        is_batch = x.dim() > rank + 1
        layer = Layer(
            "unpool",
            rank,
            output=tuple(_unpool_output_size(x, *window, output_size)),
            indices="i64",
            channels_last=is_batch and rank == 2 and is_channels_last(x),
        )
        inputs = [x, indices] if is_batch else [x.unsqueeze(0), indices.unsqueeze(0)]
        y = apply(layer, inputs, x.requires_grad and torch.is_grad_enabled())[0]
        return y if is_batch else y.squeeze(0)


class MaxPool1d(_Max, nn.MaxPool1d):
    _rank = 1


class MaxPool2d(_Max, nn.MaxPool2d):
    _rank = 2


class MaxPool3d(_Max, nn.MaxPool3d):
    _rank = 3


class AvgPool1d(_Avg, nn.AvgPool1d):
    _rank = 1


class AvgPool2d(_Avg, nn.AvgPool2d):
    _rank = 2


class AvgPool3d(_Avg, nn.AvgPool3d):
    _rank = 3


class LPPool1d(_Lp, nn.LPPool1d):
    _rank = 1


class LPPool2d(_Lp, nn.LPPool2d):
    _rank = 2


class LPPool3d(_Lp, nn.LPPool3d):
    _rank = 3


class AdaptiveMaxPool1d(_Adaptive, nn.AdaptiveMaxPool1d):
    _kind, _rank = "max", 1


class AdaptiveMaxPool2d(_Adaptive, nn.AdaptiveMaxPool2d):
    _kind, _rank = "max", 2


class AdaptiveMaxPool3d(_Adaptive, nn.AdaptiveMaxPool3d):
    _kind, _rank = "max", 3


class AdaptiveAvgPool1d(_Adaptive, nn.AdaptiveAvgPool1d):
    _kind, _rank = "avg", 1


class AdaptiveAvgPool2d(_Adaptive, nn.AdaptiveAvgPool2d):
    _kind, _rank = "avg", 2


class AdaptiveAvgPool3d(_Adaptive, nn.AdaptiveAvgPool3d):
    _kind, _rank = "avg", 3


class MaxUnpool1d(_Unpool, nn.MaxUnpool1d):
    _rank = 1


class MaxUnpool2d(_Unpool, nn.MaxUnpool2d):
    _rank = 2


class MaxUnpool3d(_Unpool, nn.MaxUnpool3d):
    _rank = 3
