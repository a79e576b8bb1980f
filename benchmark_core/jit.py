"""The one way in which this package compiles a loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba


def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Compile with Numba: `@kernel`, or with Numba's options, `@kernel(fastmath=True)`.

    Kernels are serial and release the GIL, because replicates run side by side and OpenMP does not
    survive a fork. Division follows NumPy, since a check for zero would stop loops from vectorising.
    Numba caches the code in NUMBA_CACHE_DIR, beside the source or in the user's cache folder, whichever
    it can write first.
    """
    if function is None:
        return partial(kernel, **options)
    options = {"nogil": True, "error_model": "numpy"} | options
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # nowhere to write, as in a read-only container
        return numba.njit(function, **options)


# A helper of a hot loop. It may allocate nothing, which spares it Numba's atomic reference counts.
inner_kernel = kernel(_nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)
