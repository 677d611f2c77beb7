"""The database. Stored state is the truth; the log of steps is the audit."""
