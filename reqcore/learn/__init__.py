"""Learning from review, comparing text classifiers, and training the shipped model."""
