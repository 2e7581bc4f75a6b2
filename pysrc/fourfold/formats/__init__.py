"""One module for each file format. Readers take text and raise `InputError`."""
