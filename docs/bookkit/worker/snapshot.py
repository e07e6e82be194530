"""Undoes a run's changes to the attributes of shared modules, such as `lb.entropy = print`."""

import re
import sys

import numpy as np

import lossbook

PACKAGES = {"builtins", "lossbook", "math", "numpy", "random"}


class ModuleSnapshot:
    """The attributes of the loaded modules of PACKAGES, and of lossbook's classes."""

    def __init__(self) -> None:
        self._attributes: dict[object, dict[str, object]] = {}
        self._print_options, self._error_state = np.get_printoptions(), np.geterr()
        self.record_modules()

    def record_modules(self, code: str = "") -> None:
        """Record the modules that are new, and those that `code` is about to import lazily."""
        for name in {*re.findall(r"\w+", code)}.intersection(lossbook.__all__):
            getattr(lossbook, name, None)
        modules = [x for name, x in sys.modules.items() if name.partition(".")[0] in PACKAGES]
        for module in set(modules) - self._attributes.keys():
            classes = (
                value
                for value in vars(module).values()
                if isinstance(value, type) and value.__module__.startswith("lossbook")
            )
            for owner in (module, *classes):
                self._attributes.setdefault(owner, dict(vars(owner)))

    def restore_attributes(self) -> None:
        for owner, attributes in self._attributes.items():
            # Other modules may gain callables by importing lazily, but these only by a patch.
            if isinstance(owner, type) or owner is lossbook:
                for name in owner.__dict__.keys() - attributes.keys():
                    if callable(owner.__dict__[name]):
                        delattr(owner, name)
            for name, value in attributes.items():
                if owner.__dict__.get(name) is not value:
                    setattr(owner, name, value)
        np.set_printoptions(**self._print_options)
        np.seterr(**self._error_state)
