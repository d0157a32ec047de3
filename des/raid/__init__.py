"""The raid state. Combat is played at the table: this keeps the game master's books and secrets."""
