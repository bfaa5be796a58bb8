"""All of our own code on which a "proved" rests. It imports nothing of ours from outside itself.

Read it in this order: terms, language, substitution; polynomials, sequences, normal; enclosures,
contexts, scalar; rules, claims, kernel, status.
"""
