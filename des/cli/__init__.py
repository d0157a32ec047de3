"""The `des` command: one thin module for each subcommand."""
