"""The one error that users are meant to see."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager


class DigestError(Exception):
    """Bad input or a failed fetch: where it is, what is wrong and how to cure it."""

    def __init__(self, problem: str, cure: str, file: object = None, line: int | None = None) -> None:
        super().__init__(problem, cure, file, line)
        self.problem, self.cure, self.file, self.line = problem, cure, file, line

    def in_file(self, file: object) -> "DigestError":
        return DigestError(self.problem, self.cure, self.file or file, self.line)

    def __str__(self) -> str:
        return f"{located(self.file, self.line, self.problem)}. {self.cure}"


def located(file: object, line: int | None, message: str) -> str:
    place = ":".join(str(part) for part in (file, line) if part)
    return f"{place}: {message}" if place else message


def from_os_error(error: OSError) -> DigestError:
    cures = {
        errno.ENOSPC: "Free some disk space and run the command again.",
        errno.EDQUOT: "Free some disk space and run the command again.",
        errno.EFBIG: "Raise the limit on a file's size, or use another disk.",
        errno.EADDRINUSE: "Stop the other server, or choose another --port.",
    }
    cure = cures.get(error.errno or 0, "Check the path and its permissions.")
    return DigestError((error.strerror or str(error)).lower(), cure, error.filename)


@contextmanager
def naming(file: object) -> Iterator[None]:
    """The system's error for a failed write does not say which file it was."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or str(file)
        raise
