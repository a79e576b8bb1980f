"""Kombu's SQLAlchemy transport, set up for a site that runs on one machine."""

from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy import URL, create_engine
from sqlalchemy.pool import NullPool


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Any:
        url = URL.create("sqlite", database=str(settings.EMBEDDED_BROKER))
        # No pool, because an SQLite connection must not cross a fork.
        return create_engine(url, poolclass=NullPool, connect_args={"timeout": 30})

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = super()._get(queue)
        # Kombu keeps what it has delivered, and every poll would read through it all.
        self._query_all(queue).filter_by(visible=False).delete(synchronize_session=False)
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.2  # as a transport option, it would be passed on to SQLAlchemy
