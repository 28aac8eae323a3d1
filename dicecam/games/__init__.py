"""The games: a folder for each, and the registry that lists them. Nothing else in the app names one."""

from dicecam.core.registry import Registry
from dicecam.games.bowling import Bowling
from dicecam.games.spelling import Spelling

REGISTRY = Registry(Bowling(), Spelling())
