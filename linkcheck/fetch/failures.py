"""What each way for a request to go wrong proves about the link."""

import errno
import os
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


def failure_from(error: aiohttp.ClientError | OSError, *, own: bool, proxied: bool) -> Failure | Skip:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _certificate_failure(error.certificate_error, own)
    cause = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
    if type(cause) is aiohttp.ClientConnectionError and isinstance(cause.__cause__, OSError):
        cause = cause.__cause__
    if isinstance(cause, PrivateAddressError):
        return Skip.PRIVATE_ADDRESS
    if isinstance(cause, ssl.SSLError) and isinstance(error, aiohttp.ClientConnectorError):
        # A browser may speak a version or a cipher that we do not.
        return Failure(
            Reason.TLS, f"The TLS handshake failed: {_ssl_reason(cause)}.", doubts=() if own else (OUR_SIDE,)
        )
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
        return Failure(
            Reason.CONNECTION, "The server's answer is not valid HTTP, or its headers are too large.", temporary=True
        )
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


def _ssl_reason(error: ssl.SSLError) -> str:
    return (getattr(error, "reason", None) or "no reason given").replace("_", " ").lower()


def _os_reason(error: OSError) -> str:
    return os.strerror(error.errno).lower() if error.errno else "the network gave no reason"
