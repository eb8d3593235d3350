"""What makes a process of our own start quickly. None of it is done to a program that imports the package."""

import atexit
import gc
import os
import sys
from importlib import import_module
from types import ModuleType
from typing import Any


def start_quickly() -> None:
    # Nothing here multiplies large matrices, and events already have a process on each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic reads the metadata of every installed package, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Imports make many objects and no garbage, so looking for it would only cost time, and again on the way out.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    sys.modules.setdefault("pandas", _PandasOnDemand("pandas"))


class _PandasOnDemand(ModuleType):
    """OR-Tools imports pandas, for a third of its start-up, only to name three types that we never hand it.

    Whoever asks for anything else gets the real pandas.
    """

    Index, Series, DataFrame = (type(name, (), {}) for name in ("Index", "Series", "DataFrame"))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__path__", "__version__"):
            raise AttributeError(name)
        if sys.modules.get("pandas") is self:
            del sys.modules["pandas"]
        return getattr(import_module("pandas"), name)
