"""The flight rules: warp movement, pursuits and tractor tows."""
