"""Learn a pack from example questions and their answers."""

from .learner import LearnReport, learn_pack
from .wordings import Example

__all__ = ["Example", "LearnReport", "learn_pack"]
