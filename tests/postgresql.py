"""A PostgreSQL server of the tests' own, on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

_DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
INITDB = shutil.which("initdb", path=os.pathsep.join([*map(str, _DEBIAN[::-1]), os.environ["PATH"]]))


class Cluster:
    def __init__(self, folder):
        self.folder, self.numbers = folder, count()

    def url(self, name):
        return f"postgresql+psycopg://postgres@/{name}?host={self.folder}"

    def create(self, copy_of=None):
        """Returns the new database's URL."""
        name, template = (
            f"home{next(self.numbers)}",
            copy_of.partition("@/")[2].partition("?")[0] if copy_of else "template1",
        )
        with psycopg.connect(host=self.folder, user="postgres", dbname="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


@contextmanager
def cluster():
    with tempfile.TemporaryDirectory() as folder:
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            subprocess.run(
                [Path(INITDB).with_name(program), "-D", f"{folder}/data", *arguments],
                user=user,
                cwd=folder,
                check=True,
                stdout=subprocess.DEVNULL,
            )

        run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "-o", f"-h '' -k {folder} -F", "-l", f"{folder}/log", "start")
        try:
            yield Cluster(folder)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
