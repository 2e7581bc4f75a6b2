"""The benchmarks have an environment of their own, so pytest must not import them."""

collect_ignore_glob = ["*"]
