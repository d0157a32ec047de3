"""The one prompt: for `des play`, for a human captain, and for dice that are asked for."""
