"""Signatures that follow the options models, for `help` and for typer."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any


def spell_out_keywords(function: Callable[..., Any], keywords: Mapping[str, tuple[Any, Any]]) -> None:
    """Show these keywords, each with its annotation and default, in place of the function's `**options`."""
    signature = inspect.signature(function)
    *fixed, _ = signature.parameters.values()
    named = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in keywords.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*fixed, *named])
    function.__annotations__ |= {parameter.name: parameter.annotation for parameter in named}
