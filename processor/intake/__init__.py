"""Taking orders from a message, whichever channel brought it, and answering with a receipt."""
