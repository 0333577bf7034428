"""Batches of generated puzzles: repeatable, streamed, and spread over cores or a cluster."""

from typing import TYPE_CHECKING

from cluewise.core.lazy import lazy_names

if TYPE_CHECKING:
    from cluewise.datasets.batch import FORMAT_VERSION, Batch, Record, generate

__all__ = ["FORMAT_VERSION", "Batch", "Record", "generate"]
__getattr__ = lazy_names(__name__, "batch")
