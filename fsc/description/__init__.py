"""What some facts hold, and what can be asked of them."""

from .overview import Description, describe

__all__ = ["Description", "describe"]
