"""Short vectors of floats that live in registers, for Numba.

Numba vectorises simple loops by itself, but it won't keep a block of a matrix product in registers. LLVM maps these
vectors onto whatever the CPU has: AVX-512, AVX2 or NEON. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import config, njit, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LINE = 16  # floats in a cache line
_FEATURES = binding.get_host_cpu_features().flatten() if config.CPU_FEATURES is None else config.CPU_FEATURES
# Four vectors of this many floats fill about half of the CPU's registers.
WIDE = 64 if "+avx512f" in _FEATURES else 16

_INT = ir.IntType(32)

# For code that only other compiled code calls. `_nrt=False` leaves out reference counting, over which the threads
# would fight; `no_cpython_wrapper` saves compiling a way in from Python. No `fastmath`: it lets LLVM order sums
# one way in freshly compiled code and another in the cached copy, so that a first run differs from the next.
# `forceinline`, because a call would copy every field of its tuples of arrays: that took a tenth of the step.
compiled = njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


class Vector(types.Type):
    def __init__(self, size: int) -> None:
        self.size = size
        super().__init__(f"float32x{size}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, _llvm(vector.size))


def _llvm(size: int) -> Any:
    return ir.VectorType(ir.FloatType(), size)


def address(context: Any, builder: Any, signature: Any, arguments: Any, pointee: Any) -> Any:
    """Of `array[row, column]`, the first three arguments."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    index = [context.cast(builder, arguments[at], signature.args[at], types.intp) for at in (1, 2)]
    return builder.bitcast(cgutils.get_item_pointer(context, builder, kind, array, index), pointee.as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


def _spread(builder: Any, value: Any, size: int) -> Any:
    single = builder.insert_element(ir.Constant(ir.VectorType(value.type, 1), None), value, _INT(0))
    return _pick(builder, single, [0] * size)


@intrinsic(prefer_literal=True)
def zeros(typing: Any, size: Any) -> Any:
    return Vector(size.literal_value)(size), lambda *_: ir.Constant(_llvm(size.literal_value), None)


@intrinsic(prefer_literal=True)
def load(typing: Any, array: Any, row: Any, column: Any, size: Any) -> Any:
    """`array[row, column:column + size]`"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointee = _llvm(size.literal_value)
        return builder.load(address(context, builder, signature, arguments, pointee), align=4, typ=pointee)

    return Vector(size.literal_value)(array, types.intp, types.intp, size), generate


@intrinsic
def store(typing: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], address(context, builder, signature, arguments, _llvm(vector.size)), align=4)

    return types.void(array, types.intp, types.intp, vector), generate


@intrinsic(prefer_literal=True)
def prefetch(typing: Any, array: Any, row: Any, column: Any, size: Any, to_write: Any) -> Any:
    """Start moving `array[row, column:column + size]` towards this core; `to_write` also takes it from the others."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = address(context, builder, signature, arguments, ir.IntType(8))
        kind = ir.FunctionType(ir.VoidType(), [start.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, 4 * size.literal_value, 4 * LINE):
            line = builder.gep(start, [_INT(offset)], source_etype=ir.IntType(8))
            builder.call(
                function, [line, _INT(to_write.literal_value), _INT(3), _INT(1)]
            )  # into the nearest cache, as data

    return types.void(array, types.intp, types.intp, size, to_write), generate


@intrinsic(prefer_literal=True)
def repeat(typing: Any, vector: Any, size: Any) -> Any:
    """The vector over and over, to `size` floats."""
    lanes = [lane % vector.size for lane in range(size.literal_value)]
    return Vector(len(lanes))(vector, size), lambda _, builder, __, arguments: _pick(builder, arguments[0], lanes)


@intrinsic(prefer_literal=True)
def fold(typing: Any, vector: Any, size: Any) -> Any:
    """Add adjacent floats until `size` are left."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = arguments[0]
        while (count := value.type.count) > size.literal_value:
            value = builder.fadd(*(_pick(builder, value, list(range(odd, count, 2))) for odd in (0, 1)))
        return value

    return Vector(size.literal_value)(vector, size), generate


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = arguments[0]
        while (half := value.type.count // 2) >= 1:
            value = builder.fadd(*(_pick(builder, value, list(range(at, at + half))) for at in (0, half)))
        return builder.extract_element(value, _INT(0))

    return types.float32(vector), generate


@intrinsic
def first(typing: Any, vector: Any) -> Any:
    return types.float32(vector), lambda _, builder, __, arguments: builder.extract_element(arguments[0], _INT(0))


@intrinsic
def matches(typing: Any, array: Any, row: Any, column: Any, value: Any) -> Any:
    """`array[row, column:column + LINE] == value` for an int32 array, as ones and zeros."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointee = ir.VectorType(_INT, LINE)
        found = builder.load(address(context, builder, signature, arguments, pointee), align=4, typ=pointee)
        return builder.uitofp(builder.icmp_signed("==", found, _spread(builder, arguments[3], LINE)), _llvm(LINE))

    return Vector(LINE)(array, types.intp, types.intp, types.int32), generate


@intrinsic
def square_root(typing: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_llvm(vector.size), [_llvm(vector.size)])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{vector.size}f32"), arguments
        )

    return vector(vector), generate


@intrinsic
def choose(typing: Any, condition: Any, yes: Any, no: Any) -> Any:
    """`yes if condition else no`, for whole numbers, where LLVM would otherwise branch."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


def _extreme(comparison: str) -> Any:
    """Of two vectors, or a float and a vector. A NaN on the right is passed on."""

    @intrinsic
    def extreme(typing: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            both = (arguments[0] if left == right else _spread(builder, arguments[0], right.size)), arguments[1]
            return builder.select(builder.fcmp_ordered(comparison, *both), *both)

        return right(left, right), generate

    return extreme


larger, smaller = _extreme(">"), _extreme("<")


def _arithmetic(operation: Callable[..., Any], instruction: str) -> None:
    """`vector op vector` and `float op vector`. A product and a sum may fuse into one instruction."""

    @type_callable(operation)
    def typed(context: Any) -> Callable[[Any, Any], Any]:
        return lambda left, right: right if isinstance(right, Vector) and left in (right, types.float32) else None

    @lower_builtin(operation, Vector, Vector)
    @lower_builtin(operation, types.float32, Vector)
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if signature.args[0] == types.float32:
            left = _spread(builder, left, right.type.count)
        return getattr(builder, instruction)(left, right, flags=["contract"])


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")
