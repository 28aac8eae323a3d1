"""The one place where bad input becomes one line on stderr and exit status 2."""

import argparse
import sys
from typing import NoReturn

BAD_INPUT = 2


class BadInput(Exception):
    """Something the user can put right. The message names the cause."""


def remark(message: object) -> None:
    print("dicecam:", *str(message).split(), file=sys.stderr)


def complain(message: object) -> int:
    """Print the line, and give the exit status."""
    remark(message)
    return BAD_INPUT


class Parser(argparse.ArgumentParser):
    """Reports a wrong argument like any other bad input, without argparse's usage lines."""

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see `{self.prog} --help`)")
