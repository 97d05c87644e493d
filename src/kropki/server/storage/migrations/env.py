"""Alembic runs this, on the connection that `storage.migrating` hands over."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
