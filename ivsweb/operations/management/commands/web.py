from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication


class Gunicorn(BaseApplication):
    def __init__(self, **options: Any) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        get_resolver().check()  # imports every view before the fork, so that no visitor waits for it
        connections.close_all()
        return get_wsgi_application()


class Command(BaseCommand):
    help = "Serve the pages and the API with gunicorn."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000")
        parser.add_argument("--workers", type=int, default=settings.WEB_PROCESSES, help="Processes.")
        parser.add_argument("--threads", type=int, default=16, help="Requests at a time in each process.")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("collectstatic", interactive=False, verbosity=0)
        # There is no access log, since a path can hold a password reset key.
        Gunicorn(
            **{name: options[name] for name in ("bind", "workers", "threads")},
            worker_class="gthread",
            preload_app=True,
            keepalive=75,  # longer than clients and proxies wait, or a request could meet our close
            loglevel="warning",
            control_socket_disable=True,
        ).run()
