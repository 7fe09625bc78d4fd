"""Why a Dask scheduler cannot be reached, in words that say what to do. Importing this needs the `dask` extra."""

import socket
import ssl
from collections.abc import Iterator
from pathlib import Path

from distributed import Security
from distributed.comm import CommClosedError

_AUTHORITY = "DASK_DISTRIBUTED__COMM__TLS__CA_FILE"
_CERTIFICATE = "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT"
_KEY = "DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY"

CHECK_ADDRESS = "Check the address, which looks like tcp://HOST:8786, and that `dask scheduler` runs there."
_NO_TLS = "it does not answer in TLS. If it runs without TLS, begin its address with tcp://."
# What OpenSSL and Tornado say when a scheduler greets in plain text, depending on how soon it does.
_SIGNS_OF_PLAIN_TEXT = ("WRONG_VERSION_NUMBER", "cannot convert to SSL")


def credentials_fault(error: OSError) -> str:
    """Explain why the TLS files that Dask's configuration names could not be loaded."""
    settings = Security()
    files = {_AUTHORITY: settings.tls_ca_file, _CERTIFICATE: settings.tls_client_cert, _KEY: settings.tls_client_key}
    if isinstance(error, FileNotFoundError):
        for variable, file in files.items():
            # A setting of several lines is no file name, but the certificate or the secret key itself.
            if file and "\n" not in file and not Path(file).exists():
                return f"the file {file} does not exist. Correct {variable}."
    if isinstance(error, ssl.SSLError) and error.reason == "KEY_VALUES_MISMATCH":
        return f"this machine's key does not belong to its certificate. Correct {_KEY} or {_CERTIFICATE}."
    cause = "they are no certificates and key in PEM format" if isinstance(error, ssl.SSLError) else error.strerror
    return f"the TLS files cannot be read: {cause}. Check {_AUTHORITY}, {_CERTIFICATE} and {_KEY}."


def connection_fault(address: str, error: BaseException) -> str:
    """Explain why no connection came about."""
    uses_tls = address.startswith("tls://")
    # Dask raises a TypeError for the TLS context that it could not make.
    if uses_tls and isinstance(error, TypeError):
        return f"this machine has no certificate for it. Set {_AUTHORITY}, {_CERTIFICATE} and {_KEY}."
    for cause in _causes(error):
        if isinstance(cause, socket.gaierror):
            return f"its host is unknown. {CHECK_ADDRESS}"
        if isinstance(cause, ConnectionRefusedError):
            return f"nothing listens at that port. {CHECK_ADDRESS}"
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"its certificate is not trusted ({cause.verify_message}). "
                f"It must be in date, and signed by the authority in {_AUTHORITY}."
            )
        if any(sign in str(cause) for sign in _SIGNS_OF_PLAIN_TEXT):
            return _NO_TLS
    # An unreachable network is a CommClosedError too, but there Dask keeps trying, and ends with another error.
    was_closed = isinstance(error, CommClosedError)
    if was_closed and uses_tls:
        return (
            "it refused this machine's certificate. "
            f"The one in {_CERTIFICATE} must be in date, and signed by the authority in the scheduler's --tls-ca-file."
        )
    if was_closed:
        return "it closed the connection. If it uses TLS, begin its address with tls://. Check any tunnel to it."
    if isinstance(error, OSError):
        return f"{_NO_TLS if uses_tls else 'it does not answer.'} {CHECK_ADDRESS}"
    return f"{error}. {CHECK_ADDRESS}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
