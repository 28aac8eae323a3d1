"""The pages. They show what the store holds and pass on what players do; rules and pixels live elsewhere."""
