"""Each module here is a topic, with its `BENCHMARKS` and the package names of its `PEERS`.

Every trial imports its topic afresh. So a side imports its own library inside its function,
and no other side is charged for that memory.
"""
