"""Alembic's entry point. `Database` passes the connection, already in a transaction."""

from alembic import context

from processor.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True
)
context.run_migrations()
