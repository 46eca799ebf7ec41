"""What tests, tools and benchmarks share, so that none imports another."""
