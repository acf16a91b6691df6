"""The errors that reach a person, split by who can put them right."""


class TribunalError(Exception):
    """Something could not be done. The message says why, and what to do next."""


class InputError(TribunalError):
    """A file, option or setting is wrong. The message names the place and the fix."""


class NotFound(InputError):
    """What was named does not exist, or is somebody else's."""


class WrongState(InputError):
    """The request is sound, but what it names has moved on: a run has ended, or is signed."""


class Unavailable(InputError):
    """The settings are sound, but what they name does not answer. Later, it may."""


class Unauthorized(TribunalError):
    """No credential was given, or it is unknown, revoked or expired."""


class Forbidden(TribunalError):
    """The credential is good, but its role does not allow this."""
