"""Running campaigns: stepping the engine, opening and closing phases, keeping time, and publishing the results."""
