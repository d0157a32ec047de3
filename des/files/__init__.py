"""Reading, checking and writing the files that users keep."""
