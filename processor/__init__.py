"""All that touches the world: files, the database, mail, the clock and the command line."""
