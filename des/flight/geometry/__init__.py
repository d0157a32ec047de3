"""The map, the warp scale, and where straight flight leads. Nothing here knows of ships or games."""
