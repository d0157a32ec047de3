"""The chance of each result: by walking the tree of dice and merging equal games, or by sampling."""
