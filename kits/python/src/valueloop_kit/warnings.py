import logging

_logger = logging.getLogger("valueloop_kit")
_warned: set[str] = set()


def warn_once(message: str, cause: object = None) -> None:
    """Logging's default is stderr, which matters because stdout may be carrying the protocol."""
    if message not in _warned:
        _warned.add(message)
        _logger.warning("valueloop-kit: %s%s", message, "" if cause is None else f" ({cause})")
