"""The rules. Pure: no clock, SQL, network or global randomness, and no files but its own data."""
