"""Wong and Dras (2010): parse probabilities and production rules as features."""
