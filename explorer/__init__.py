"""The SVM Explorer application."""
