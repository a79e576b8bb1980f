"""Users, their API tokens and their allowances."""
