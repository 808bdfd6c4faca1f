"""The errors that a user can act on. Anything else that is raised is a bug."""


class ReqcostError(Exception):
    """Its message is one line that names the cause and the way out."""


class UnreadableFileError(ReqcostError):
    """A file cannot be read at all."""


class InvalidInputError(ReqcostError):
    """A figure, a setting or a cell of a table makes no sense."""


class NoTenderError(ReqcostError):
    """None of the files reads as part of a tender, and nobody has said to price them anyway."""
