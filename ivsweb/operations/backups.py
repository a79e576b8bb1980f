"""A whole site in one ZIP, which any of its databases and storages can write or take.

The ZIP holds each table as lines of JSON, the stored files, and the list of migrations that gave the
tables their shape. Django's own dumps would not do: they cut times to milliseconds, and load a row at a time.
"""

import json
import shutil
from base64 import b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField

MIGRATIONS = "migrations.json"
FILES = "files/"


def back_up(target: IO[bytes]) -> list[str]:
    """Write the site as it is at one moment, while it runs. Returns the files that storage has lost."""
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as backup:
        names: set[str] = set()
        with _snapshot():
            loader = MigrationLoader(connection)
            applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
            if not applied:
                raise CommandError("This database holds no site. Check IVS_DATA_DIR and DATABASE_URL.")
            for model in _models(loader, applied):
                _write_table(backup, model)
                names.update(_file_names(model))
        lost = [name for name in sorted(names) if not _write_file(backup, name)]
        # Last, so that a backup that ended in an error cannot be restored.
        backup.writestr(MIGRATIONS, json.dumps(applied))
    return lost


def restore(source: IO[bytes]) -> None:
    """Fill an empty database, and the storage. After a failure the database is still empty."""
    with ZipFile(source) as backup:
        if damaged := backup.testzip():
            raise BadZipFile(f"{damaged} does not match its checksum")
        if MIGRATIONS not in backup.namelist():
            raise BadZipFile(f"{MIGRATIONS} is missing")
        applied = [tuple(each) for each in json.loads(backup.read(MIGRATIONS))]
        _require_empty_database()
        models = _models(_migrate_to(applied), applied)
        for name in backup.namelist():
            if name.startswith(FILES):
                with backup.open(name) as file:
                    default_storage.save(name.removeprefix(FILES), File(file))
        with transaction.atomic(), connection.cursor() as cursor:  # foreign keys are checked at its end
            for model in models:
                _read_table(backup, model, cursor)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one state of the database, and holds up no writer."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _models(loader: MigrationLoader, applied: Collection[Any]) -> list[Any]:
    """The models as these migrations left them, so that a later version can restore an older backup."""
    apps = loader.project_state(list(applied)).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _member(model: Any) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def _write_table(backup: ZipFile, model: Any) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    with backup.open(_member(model), "w", force_zip64=True) as member:
        member.write(_line(columns))
        member.writelines(map(_line, model._base_manager.order_by("pk").values_list(*columns).iterator(200)))


def _line(values: Any) -> bytes:
    def text(value: object) -> str:  # in the form that the field's `to_python` reads
        return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)

    return json.dumps(values, default=text).encode() + b"\n"


def _read_table(backup: ZipFile, model: Any, cursor: Any) -> None:
    """Plain SQL, because the ORM would stamp the rows with new times."""
    quote = connection.ops.quote_name
    with backup.open(_member(model)) as member:
        fields = [model._meta.get_field(name) for name in json.loads(member.readline())]
        columns, slots = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
        rows = (
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for field, value in zip(fields, json.loads(line), strict=True)
            ]
            for line in member
        )
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})", rows)


def _file_names(model: Any) -> Iterator[str]:
    for field in model._meta.concrete_fields:
        if isinstance(field, FileField):
            yield from filter(None, model._base_manager.values_list(field.name, flat=True))


def _write_file(backup: ZipFile, name: str) -> bool:
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return False
    with file, backup.open(ZipInfo(FILES + name), "w", force_zip64=True) as member:  # compressed already
        shutil.copyfileobj(file, member)
    return True


def _require_empty_database() -> None:
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - {"django_migrations"}:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                raise CommandError("This database holds data, and was left as it is. Restore into a new one.")


def _migrate_to(applied: Collection[Any]) -> MigrationLoader:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if set(applied) - graph.nodes.keys():
        raise CommandError("This backup comes from a later version. Upgrade, then restore it.")
    plan = executor.migration_plan(graph.leaf_nodes())
    executor.migrate(None, [(step, back) for step, back in plan if (step.app_label, step.name) in applied])
    return executor.loader
