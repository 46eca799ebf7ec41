"""The solver brought to the table: graded deals, fair hints, verdicts and the review."""
