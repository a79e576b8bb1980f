"""The two things asked of the broker. It may be down or forgetful, since it owns nothing."""

import logging

from ivsweb.celery import app

logger = logging.getLogger(__name__)


def send_wake_up(queue: str) -> None:
    """A message that is lost only delays the work, until the next sweep."""
    try:
        app.send_task("drain", args=[queue], queue=queue, retry=False)
    except Exception as error:  # each transport raises its own kinds
        logger.warning("The broker took no message (%s); the sweeper will resend it", type(error).__name__)


def broker_answers(queue: str) -> bool:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            connection.default_channel.queue_declare(str(queue))
    except Exception:
        return False
    return True
