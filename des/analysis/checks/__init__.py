"""Whether a game still goes as its `[expect]`, its transcript or its log says."""
