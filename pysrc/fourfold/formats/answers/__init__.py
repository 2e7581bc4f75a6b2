"""Readers of students' answers.

A reader takes an answer as it was written, and judges nothing. What it cannot
read it refuses, with the line, so that a slip of the pen is never marked as wrong.
"""
