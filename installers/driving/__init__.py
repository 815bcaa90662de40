"""Works the installed program from outside, for the smoke test and the benchmarks."""
