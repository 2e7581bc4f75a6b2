"""Clearings that whole numbers cannot find: circles, squares in an outline, and far-flung ground.

All of it is in the user's own coordinates, and is loaded on first use.

shapes     the answers
search     from a question to an answer, through `solve.clearing`
dragging   the same, while one point moves
words      an outcome in words
check      whether a shape is empty and inside, sharing nothing with the search
answers    where a student says that the circle is
grade      the verdict on an answer
picture    shapes and outlines on the picture's plane
showing    an outcome in the page, and as SVG
"""
