"""Real PostgreSQL, Redis, S3 and SMTP servers on loopback, each in a folder that is thrown away."""

import email
import email.policy
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis
from aiosmtpd.controller import Controller

from tests.support.environment import clean_environment, require_program
from tests.support.live import wait_for

HOST = "127.0.0.1"


def free_port():
    """One below the range of outgoing connections, so that it is still free after a server's restart."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server((HOST, port)):
            return port


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


class Server:
    """A program that can be stopped, and started again on the same port."""

    crash = signal.SIGKILL

    def __init__(self, program):
        self.program, self.port = program, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="ivsbench-server-"))
        self.process_options = {"cwd": self.folder, "env": clean_environment()}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        log = self.folder / "log.txt"
        with log.open("ab") as output:
            command = [self.program, *self.arguments()]
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self.process_options)
        wait_for(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()

    def stop(self):
        self.process.send_signal(self.crash)
        self.process.wait(60)

    def answers(self):
        return listens(self.port)


class Postgres(Server):
    crash = signal.SIGQUIT  # no checkpoint, so the next start has to recover

    def __init__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = Path(require_program("initdb", folders=debians)).resolve()
        super().__init__(initdb.with_name("postgres"))
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.process_options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        create = [initdb, "data", "--username=ivsbench", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*create, "--no-sync"], check=True, stdout=subprocess.DEVNULL, **self.process_options)

    def arguments(self):
        return ["-D", "data", "-h", HOST, "-p", str(self.port), "-c", "unix_socket_directories="]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    def url(self, database):
        return f"postgres://ivsbench@{HOST}:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def __init__(self):
        super().__init__(require_program("redis-server", "valkey-server"))
        self.url = f"redis://{HOST}:{self.port}"

    def arguments(self):
        return ["--bind", HOST, "--port", str(self.port), "--save", ""]

    def command(self, *words):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*words)


class S3(Server):
    """rclone 1.65 or later, which checks each request's signature."""

    def __init__(self):
        super().__init__(require_program("rclone"))
        self.bucket = self.folder / "buckets" / "ivsbench"
        self.bucket.mkdir(parents=True)
        self.variables = {
            "IVS_S3_BUCKET": self.bucket.name,
            "IVS_S3_ENDPOINT": f"http://{HOST}:{self.port}",
            "AWS_ACCESS_KEY_ID": secrets.token_hex(8),
            "AWS_SECRET_ACCESS_KEY": secrets.token_hex(16),
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def arguments(self):
        key = "{AWS_ACCESS_KEY_ID},{AWS_SECRET_ACCESS_KEY}".format_map(self.variables)
        return ["serve", "s3", "buckets", f"--addr={HOST}:{self.port}", f"--auth-key={key}", "--config="]


class Smtp:
    """Keeps what it is sent in `messages`."""

    def __init__(self):
        self.messages = []
        self.controller = Controller(self, HOST, free_port(), server_hostname="localhost", ready_timeout=60)
        self.url = f"smtp://{HOST}:{self.controller.port}"

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *_):
        self.controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
