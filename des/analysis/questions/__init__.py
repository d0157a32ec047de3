"""What people ask: a chase, a tow, advice, a sweep, a limit, and what a house rule changes."""
