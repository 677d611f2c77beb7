"""One board for every rule set: a text grid of hexes, from which both the rules' adjacency and the picture come."""
