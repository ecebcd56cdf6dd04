"""What kernels can ask of the processor beyond Numba's own words: vector arithmetic, plain indexing and early fetches.

When a loop has only a few turns, one that LLVM vectorises or unrolls spends its time on getting started and on the
remainder. *Lanes* are a fixed number of floats that are worked on at once, with neither. LLVM lowers them to whatever
instructions the machine has.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import typeof, types
from numba.extending import intrinsic, lower_builtin, models, register_model, typeof_impl

Lanes = Any
Arrays = TypeVar("Arrays", bound=type)

_INT32 = ir.IntType(32)
# Each takes the types of its arguments, after a context that callers do not give. It returns a signature and its code.
_operation: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic(prefer_literal=True)


class _LanesType(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"lanes({count})")
        self.vector = ir.VectorType(ir.DoubleType(), count)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


class _ForwardArray(types.Array):
    def __init__(self, array: types.Array) -> None:
        super().__init__(array.dtype, array.ndim, array.layout, not array.mutable, f"forward {array}", array.aligned)

    def copy(self, *arguments: Any, **changes: Any) -> Any:
        """Rows and slices are indexed forward too."""
        return _ForwardArray(super().copy(*arguments, **changes))


register_model(_ForwardArray)(models.ArrayModel)


def indexed_forward(arrays: Arrays) -> Arrays:
    """For a NamedTuple whose arrays kernels never index from the back. That spares each use a test of the sign."""

    @typeof_impl.register(arrays)
    def type_of(value: Any, _: Any) -> types.Type:
        fields = map(typeof, value)
        return types.NamedTuple([_ForwardArray(t) if isinstance(t, types.Array) else t for t in fields], arrays)

    return arrays


def _index_unsigned(operation: Any, *kinds: Any) -> None:
    @lower_builtin(operation, _ForwardArray, *kinds)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, index, *others = signature.args
        unsigned: Any = types.uintp
        if isinstance(index, types.BaseTuple):
            unsigned = types.Tuple(
                [types.uintp if isinstance(part, types.Integer) else part for part in cast(Any, index)]
            )
        plain = context.get_function(operation, signature.return_type(types.Array.copy(array), unsigned, *others))
        return plain(builder, (values[0], context.cast(builder, values[1], index, unsigned), *values[2:]))


for _index in (types.Integer, types.BaseTuple):
    _index_unsigned(operator.getitem, _index)
    _index_unsigned(operator.setitem, _index, types.Any)


def _address(context: Any, builder: Any, signature: Any, values: Any, pointee: ir.Type) -> ir.Value:
    """That of `array[index]`, which are an intrinsic's first two arguments."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), pointee.as_pointer())


@_operation
def zero_lanes(_: Any, count: Any) -> Any:
    """`count` must be a constant."""
    lanes = _LanesType(count.literal_value)
    return lanes(count), lambda *_: lanes.vector(None)


@_operation
def load(_: Any, array: Any, index: Any, like: Any) -> Any:
    """As many lanes as `like` has, from `array[index:]`. They must all lie within the array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> ir.Value:
        return builder.load(_address(context, builder, signature, values, like.vector), align=8)

    return like(array, types.intp, like), generate


@_operation
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Write over the start of `array[index:]`, which must be long enough."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, lanes.vector), align=8)

    return types.none(array, types.intp, lanes), generate


@_operation
def add(_: Any, lanes: Any, others: Any) -> Any:
    return lanes(lanes, others), lambda _, builder, __, values: builder.fadd(*values, flags=["nsz"])


@_operation
def multiply(_: Any, factor: Any, lanes: Any) -> Any:
    """`factor` is lanes too, or one float for them all."""

    def generate(_: Any, builder: Any, __: Any, values: Any) -> ir.Value:
        factors = values[0]
        if factor != lanes:
            first = builder.insert_element(lanes.vector(None), factors, _INT32(0))
            factors = builder.shuffle_vector(first, first, ir.VectorType(_INT32, lanes.vector.count)(None))
        return builder.fmul(factors, values[1])

    return lanes(factor, lanes), generate


@_operation
def short_loop(_: Any) -> Any:
    """Keep LLVM from unrolling or vectorising the loop that calls this. It adds no instruction."""

    def generate(_: Any, builder: Any, *__: Any) -> None:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)

    return types.none(), generate


@_operation
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the cache, without waiting for it. Any index is safe."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, ir.IntType(8))
        for_reading, to_every_level, as_data = _INT32(0), _INT32(3), _INT32(1)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INT32, _INT32, _INT32])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, for_reading, to_every_level, as_data])

    return types.none(array, types.intp), generate
