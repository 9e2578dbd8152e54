"""What each way for a request to go wrong proves about the link."""

import errno
import os
import re
import socket
import ssl

import aiohttp

from linkcheck.fetch.dns import PrivateAddressError
from linkcheck.model.doubts import OUR_SIDE
from linkcheck.model.outcomes import Failure
from linkcheck.model.reasons import Reason, Skip

_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}
_OUR_SHORTAGES = {errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM, errno.EADDRNOTAVAIL}
# OpenSSL's codes for a chain that reaches no known root. Browsers fetch a missing intermediate themselves.
_UNKNOWN_ISSUER = {2, 19, 20, 21}
# What OpenSSL says where a browser may still connect, and what that means.
_NOT_SPOKEN = {
    "no application protocol": "the server speaks only HTTP/2, and linkcheck speaks HTTP/1.1",
    "alert handshake failure": "the server accepts none of our ciphers, and may offer only old ones",
    "dh key too small": "the server offers only old ciphers, with keys that are too short",
}
_NOT_ACCEPTABLE = {
    "alert protocol version": "the server offers only versions of TLS before 1.2",
    "unsupported protocol": "the server offers only versions of TLS before 1.2",
    "wrong version number": "the server does not speak TLS on this port. Try http: in place of https:",
}


def failure_from(error: aiohttp.ClientError | OSError, *, own: bool, proxied: bool) -> Failure | Skip:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _certificate_failure(error.certificate_error, own)
    cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
    if type(cause) is aiohttp.ClientConnectionError and isinstance(cause.__cause__, OSError):
        cause = cause.__cause__
    if isinstance(cause, PrivateAddressError):
        return Skip.PRIVATE_ADDRESS
    if isinstance(cause, ssl.SSLError) and isinstance(error, aiohttp.ClientConnectorError):
        return _handshake_failure(cause, own)
    if isinstance(error, aiohttp.ClientConnectorError) and type(cause) is ConnectionResetError and not cause.errno:
        message = "The server hung up during the TLS handshake. It may offer only old versions of TLS, or old ciphers."
        return Failure(Reason.CONNECTION, message, temporary=True)
    if isinstance(cause, OSError) and cause.errno in _OUR_SHORTAGES:
        message = f"This machine could not open a connection: {_os_reason(cause)}. Lower --concurrency."
        return Failure(Reason.CONNECTION, message, temporary=True, doubts=(OUR_SIDE,))
    if proxied and isinstance(error, aiohttp.ClientConnectorError | aiohttp.ClientHttpProxyError):
        said = f"it answered {error.status}" if isinstance(error, aiohttp.ClientHttpProxyError) else "no answer"
        return Failure(Reason.CONNECTION, f"The proxy did not connect us: {said}.", temporary=True, doubts=(OUR_SIDE,))
    if isinstance(cause, socket.gaierror):
        if cause.errno in _NO_SUCH_NAME:
            return Failure(Reason.DNS, "The host name does not exist.")
        return Failure(Reason.DNS, f"Our resolver failed: {cause.strerror}.", temporary=True, doubts=(OUR_SIDE,))
    if isinstance(cause, OSError) and _was_refused(cause):
        return Failure(Reason.REFUSED, "Nothing listens there: the connection was refused.")
    if isinstance(error, aiohttp.ClientResponseError):
        message = "The server's answer is not valid HTTP/1.1: it may speak only HTTP/2, or its headers are too large."
        return Failure(Reason.CONNECTION, message, temporary=True)
    why = _os_reason(cause) if isinstance(cause, OSError) else "the server closed it without an answer"
    return Failure(Reason.CONNECTION, f"The connection failed: {why}.", temporary=True)


def _certificate_failure(error: Exception, own: bool) -> Failure:
    why = str(getattr(error, "verify_message", error)).rstrip(".")
    unknown_issuer = getattr(error, "verify_code", None) in _UNKNOWN_ISSUER
    return Failure(
        Reason.TLS, f"The certificate is not valid: {why}.", doubts=(OUR_SIDE,) if unknown_issuer and not own else ()
    )


def _was_refused(error: OSError) -> bool:
    # When the addresses of a host fail in different ways, only the text tells how.
    return error.errno == errno.ECONNREFUSED or f"[Errno {errno.ECONNREFUSED}]" in str(error)


def _handshake_failure(error: ssl.SSLError, own: bool) -> Failure:
    said = re.sub(r"^\[.*?\] | \(_ssl\.c:\d+\)$", "", str(error))  # Python has no `reason` for newer alerts.
    known = next((each for each in (*_NOT_SPOKEN, *_NOT_ACCEPTABLE) if each in said), None)
    why = (_NOT_SPOKEN | _NOT_ACCEPTABLE)[known] if known else said
    is_certain = own and known not in _NOT_SPOKEN
    return Failure(Reason.TLS, f"The TLS handshake failed: {why}.", doubts=() if is_certain else (OUR_SIDE,))


def _os_reason(error: OSError) -> str:
    return os.strerror(error.errno).lower() if error.errno else "the network gave no reason"
