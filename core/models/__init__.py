"""Solved problems: fitting, the certificate, and the model that predicts."""
