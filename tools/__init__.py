"""For working on Clew: the build hook, the benchmarks and the tool that updates the translations."""
