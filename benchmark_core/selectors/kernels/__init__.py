"""The compiled loops. They are serial: callers run replicates in parallel."""
