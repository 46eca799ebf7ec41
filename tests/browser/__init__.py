"""Tests in real Chromium against a real server, and the driver that the benchmarks share."""
