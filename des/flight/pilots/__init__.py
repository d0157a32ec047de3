"""Pilots: they plan in closed form, give orders under the same rules as anyone, and draw no dice."""
