"""The `ravenpost` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import logging
import sys
from pathlib import Path
from typing import Any

import click

from processor.cli import hosting, keeping, playing, trying
from processor.errors import Faults, UserError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except UserError as error:
            for line in error.lines if isinstance(error, Faults) else ():
                click.echo(line, err=True)
            raise click.ClickException(" ".join(str(error).split())) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror or error}") from None
        except click.UsageError as error:
            if isinstance(error, click.NoSuchOption) and error.option_name == "--home":
                raise click.UsageError("--home goes before the command: ravenpost --home DIR COMMAND") from None
            error.ctx = None  # One line, without the usage.
            raise
        except Exception as error:
            if (database := sys.modules.get("sqlalchemy.exc")) and isinstance(error, database.DatabaseError):
                raise click.ClickException(f"The database cannot be used: {error.orig}") from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    envvar="RAVENPOST_HOME",
    default=".",
    type=click.Path(path_type=Path),
    help="The folder with ravenpost.toml. Default: $RAVENPOST_HOME, else this one.",
)
@click.version_option(package_name="ravenpost")
@click.pass_context
def main(context: click.Context, home: Path) -> None:
    """Runs campaigns by email: takes orders, resolves turns and sends reports."""
    context.obj = home.resolve()
    logging.getLogger().addHandler(logging.NullHandler())  # Libraries' logs may quote mail.


for command in (*trying.COMMANDS, *hosting.COMMANDS, *playing.COMMANDS, *keeping.COMMANDS):
    main.add_command(command)
