"""Judging answers, feedback and predict-first questions."""
