"""The mathematics of SVM Explorer."""
