"""What users ask of the flight rules: a chase, a tow, and what can be proved about them."""
