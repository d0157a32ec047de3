"""Views of events and results. Nothing here plays a rule."""
