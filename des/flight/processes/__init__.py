"""The SimPy processes of a flight. Start with `ship`, then read `link` and `breakdown`."""
