"""A seeded 3D renderer of dice on tables. Lengths are in dice: a die is 1 wide, the table is z = 0, y runs away."""
