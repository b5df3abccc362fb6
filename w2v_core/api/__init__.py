"""Every verb, with typed results. Pages, the command line and notebooks all come in here, so they can't disagree.

A verb works in the default workspace unless it is given one. Where it takes a model or a text, the `ModelInfo` or
`TextInfo` from a listing stands for that very one, in its own workspace. A verb named `start_...` returns at once, and
leaves the work to a process of its own.

The names are listed in `__init__.pyi`, and each is imported at its first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
