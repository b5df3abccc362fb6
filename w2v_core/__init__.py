"""Word2Vec Lab: learn, train and compare word embeddings.

The names are listed in `__init__.pyi`. Each is imported at its first use, so that `w2v --help` answers at once.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("map")  # `from w2v_core import *` must not hide Python's own
