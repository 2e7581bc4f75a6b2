"""The spot with the most room: the center of the largest empty circle or square among obstacles.

terrain     the obstacles, which are points and walls
rulers      how far each is from a spot, for a circle or a square, on the plane or the ground
bounding    branch and bound over boxes of centers
climbing    from a good center to the best one near it
dragging    the same spot again and again, while one point moves
"""
