"""Times the kit beside its peers: ``python -m benchmarks --help``."""
