"""The one error that users are meant to see."""

import errno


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
        errno.EADDRINUSE: "Stop the other server, or choose another --port.",
    }
    cure = cures.get(error.errno or 0, "Check the path and its permissions.")
    return DigestError((error.strerror or str(error)).lower(), cure, error.filename)
