"""The parts of the results reader, which `benchmark_core.selections` puts together."""
