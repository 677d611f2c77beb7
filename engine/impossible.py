"""How the rules refuse a change to the records: a Story Request, an import or an ADJUST."""


class Impossible(Exception):
    """A change that the rules do not allow. It is raised before anything is changed, and its text gives the rule."""
