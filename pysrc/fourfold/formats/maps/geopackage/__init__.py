"""GeoPackage: an SQLite database with a table for each layer, as the OGC's standard has it.

database   opening one that nobody vouches for
blobs      a geometry's bytes, to arrays and back
arcs       curves, as short straight sides
tables     its layers, and the rows of one
reading    a layer as a map
writing    a copy with one more column, or a new file
"""
