"""Learn a pack from example questions and their answers, or from a confirmed suggestion."""

from .confirming import Confirmation, confirm_suggestion
from .learner import LearnReport, learn_pack
from .wordings import Example

__all__ = ["Confirmation", "Example", "LearnReport", "confirm_suggestion", "learn_pack"]
