"""The order language: declaring kinds of order, and reading them as people type. It knows no game."""
