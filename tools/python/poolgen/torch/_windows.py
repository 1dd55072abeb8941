"""The stand-ins for torch.nn's pooling modules. They read their attributes on every call."""

from typing import Any, ClassVar

from torch import Tensor, nn

from poolgen.torch._drop_in import DropIn
from poolgen.torch._functional import POOLS, Pool, call, max_unpool


class _Window(DropIn):
    _pool: ClassVar[Pool]


class _Max(_Window):
    def forward(self, input: Tensor) -> Any:
        options = (
            self.kernel_size,
            self.stride,
            self.padding,
            self.dilation,
            self.ceil_mode,
            self.return_indices,
        )
        return call(self, self._pool, input, options)


class _Avg(_Window):
    def forward(self, input: Tensor) -> Any:
        options = (
            self.kernel_size,
            self.stride,
            self.padding,
            self.ceil_mode,
            self.count_include_pad,
        )
        override = (self.divisor_override,) if self._pool.rank > 1 else ()
        return call(self, self._pool, input, options + override)


class _Lp(_Window):
    def forward(self, input: Tensor) -> Any:
        options = float(self.norm_type), self.kernel_size, self.stride, self.ceil_mode
        return call(self, self._pool, input, options)


class _AdaptiveMax(_Window):
    def forward(self, input: Tensor) -> Any:
        return call(self, self._pool, input, (self.output_size, self.return_indices))


class _AdaptiveAvg(_Window):
    def forward(self, input: Tensor) -> Any:
        return call(self, self._pool, input, (self.output_size,))


class _Unpool(DropIn):
    _rank: ClassVar[int]

    def forward(self, input: Tensor, indices: Tensor, output_size: list[int] | None = None) -> Any:
        window = self.kernel_size, self.stride, self.padding
        return max_unpool(self, self._rank, input, indices, *window, output_size)


class MaxPool1d(_Max, nn.MaxPool1d):
    _pool = POOLS["max_pool", 1]


class MaxPool2d(_Max, nn.MaxPool2d):
    _pool = POOLS["max_pool", 2]


class MaxPool3d(_Max, nn.MaxPool3d):
    _pool = POOLS["max_pool", 3]


class AvgPool1d(_Avg, nn.AvgPool1d):
    _pool = POOLS["avg_pool", 1]


class AvgPool2d(_Avg, nn.AvgPool2d):
    _pool = POOLS["avg_pool", 2]


class AvgPool3d(_Avg, nn.AvgPool3d):
    _pool = POOLS["avg_pool", 3]


class LPPool1d(_Lp, nn.LPPool1d):
    _pool = POOLS["lp_pool", 1]


class LPPool2d(_Lp, nn.LPPool2d):
    _pool = POOLS["lp_pool", 2]


class LPPool3d(_Lp, nn.LPPool3d):
    _pool = POOLS["lp_pool", 3]


class AdaptiveMaxPool1d(_AdaptiveMax, nn.AdaptiveMaxPool1d):
    _pool = POOLS["adaptive_max_pool", 1]


class AdaptiveMaxPool2d(_AdaptiveMax, nn.AdaptiveMaxPool2d):
    _pool = POOLS["adaptive_max_pool", 2]


class AdaptiveMaxPool3d(_AdaptiveMax, nn.AdaptiveMaxPool3d):
    _pool = POOLS["adaptive_max_pool", 3]


class AdaptiveAvgPool1d(_AdaptiveAvg, nn.AdaptiveAvgPool1d):
    _pool = POOLS["adaptive_avg_pool", 1]


class AdaptiveAvgPool2d(_AdaptiveAvg, nn.AdaptiveAvgPool2d):
    _pool = POOLS["adaptive_avg_pool", 2]


class AdaptiveAvgPool3d(_AdaptiveAvg, nn.AdaptiveAvgPool3d):
    _pool = POOLS["adaptive_avg_pool", 3]


class MaxUnpool1d(_Unpool, nn.MaxUnpool1d):
    _rank = 1


class MaxUnpool2d(_Unpool, nn.MaxUnpool2d):
    _rank = 2


class MaxUnpool3d(_Unpool, nn.MaxUnpool3d):
    _rank = 3
