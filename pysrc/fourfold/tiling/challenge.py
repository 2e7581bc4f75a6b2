"""Challenges: givens that leave exactly one solution."""

DIFFICULTIES = {"easy": "Easy", "medium": "Medium", "hard": "Hard", "expert": "Expert"}
