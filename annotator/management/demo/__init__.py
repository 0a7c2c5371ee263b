"""Loading the demo dockets, whose comments, labels and responses are all a model's."""
