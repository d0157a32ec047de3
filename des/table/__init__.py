"""A game with people round it. A seat's line goes in, and data comes out."""
