"""The games as data files, and the reading, validating and writing of the files that users keep."""
