"""The log's format."""

import logging
import re

KEY_IN_PATH = re.compile(r"(/accounts/(password/reset/key|confirm-email)/)\S+")


class Formatter(logging.Formatter):
    """A request that fails is logged with its path, which can hold a key to an account."""

    def format(self, record: logging.LogRecord) -> str:
        return KEY_IN_PATH.sub(r"\1…", super().format(record))
