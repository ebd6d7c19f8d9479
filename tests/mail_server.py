"""A real SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy
import socket
import ssl
import subprocess

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, PASSWORD = "nightly", "pass word é"


class MailServer:
    """It insists on STARTTLS and a login. `authority` is the file with its own certificate."""

    def __init__(self, folder):
        self.mails = []
        self.authority, key = folder / "authority.pem", folder / "key.pem"
        request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext"
        files = ["-out", self.authority, "-keyout", key]
        command = ["openssl", *request.split(), "subjectAltName=IP:127.0.0.1", *files]
        subprocess.run(command, check=True, capture_output=True)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.authority, key)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{port}"
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=port,
            server_hostname="test",
            tls_context=context,
            require_starttls=True,
            auth_required=True,
            authenticator=self.check_login,
        )

    @staticmethod
    def check_login(_server, _session, _envelope, _mechanism, login):
        is_right = (login.login.decode(), login.password.decode()) == (USER, PASSWORD)
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, _server, _session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
