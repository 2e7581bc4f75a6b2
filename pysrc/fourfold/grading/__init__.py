"""Grading: a problem and a student's answer go in, and a verdict with its reasons comes out."""
