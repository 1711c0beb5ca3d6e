"""The subsequence kernel, on a page of its own."""
