"""The rulebook, a file for each rule. These are plain functions: the processes say when each applies."""
