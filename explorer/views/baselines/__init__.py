"""The SVM beside the perceptron and logistic regression."""
