"""Who plays the games: this process, the local cores, or a cluster."""
