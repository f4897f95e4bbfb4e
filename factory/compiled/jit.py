"""How kernels are compiled.

Kernels run without Numba's reference counting, which otherwise dominates small functions that
take arrays. So they cannot allocate: they fill arrays that their Python caller owns. They release
the interpreter lock, so that a worker's watchdog thread runs beside them.
"""

from collections.abc import Callable
from functools import wraps
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import codegen, compiler

from factory.compiled.cache import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "nogil": True, "no_cfunc_wrapper": True}


class _Unbuilt(codegen.JITCodeLibrary):
    """A function's code, left as it was written until an entry kernel links it in.

    Numba would optimise and build each function with all that it calls, and again for its caller,
    and so on up. That doubles the wait, for machine code that is never run.
    """

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Asked only to tie the built function to its Python globals."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class _PartCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Unbuilt(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


_AS_PART = _OPTIONS | {"pipeline_class": _PartCompiler}


def kernel(function: Function) -> Function:
    """Compile a function that only other kernels call. It is cached as part of its callers."""
    return cast(Function, numba.extending.register_jitable(**_AS_PART)(function))


def inline_kernel(function: Function) -> Function:
    """A `kernel` whose machine code is pasted into each caller, for the very hottest."""
    return cast(Function, numba.extending.register_jitable(forceinline=True, **_AS_PART)(function))


def kernel_unless(
    is_needless: Callable[[Any], bool], otherwise: int | None = None
) -> Callable[[Function], Function]:
    """A `kernel` that compiles to a constant where its first argument's type makes it needless."""

    def constant(*arguments: Any) -> int | None:
        return otherwise

    def decorate(function: Function) -> Function:
        @numba.extending.overload(function, jit_options=_AS_PART, strict=False)
        @wraps(function)
        def choose(first: Any, *others: Any) -> Any:
            return constant if is_needless(first) else function

        return function

    return decorate


def entry_kernel(function: Function) -> Function:
    """Compile a function that Python calls, on its first call, and cache it on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    keep_on_disk(dispatcher)
    return cast(Function, dispatcher)
