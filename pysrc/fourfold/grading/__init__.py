"""Running students' programs, and marking what they give. It names no problem."""
