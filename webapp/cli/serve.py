"""`knights-tour serve`"""

import errno
import socket
import threading
import webbrowser
from pathlib import Path

import click

from webapp.cli.options import exit_at_ctrl_c, together, whole_number
from webapp.limits import LIMITS

USUAL_PORTS = range(8000, 8020)
SECONDS_BEFORE_EXPLAINING = 1.5

serve_options = together(
    click.option(
        "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the room in."
    ),
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        help="0 takes any free one.  [default: the first free from 8000]",
    ),
    click.option("--no-browser", is_flag=True, help="Do not open the player."),
    click.option(
        "--cache-dir",
        type=click.Path(path_type=Path),
        help="Where traces are kept.  [default: your cache folder]",
    ),
    click.option(
        "--lessons",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="FOLDER",
        help="Add the lesson files in this folder.",
    ),
    click.option(
        "--limit",
        type=whole_number,
        default=LIMITS.placements,
        metavar="PLACEMENTS",
        help="Pause recording after so many.  [default: 1e9]",
    ),
)


@click.command()
@serve_options
def serve(
    host: str,
    port: int | None,
    no_browser: bool,
    cache_dir: Path | None,
    lessons: Path | None,
    limit: int,
) -> None:
    """Serve the player, and open it in the browser."""
    # Nothing needs saving that a restart cannot record again, so there is nothing to wait for.
    exit_at_ctrl_c(0)
    listener = _listen(host, port)

    from webapp.web.app import create_app
    from webapp.web.server import serve_for_ever

    explanation = "Compiling the search. This happens once, and takes some seconds."
    explaining = threading.Timer(SECONDS_BEFORE_EXPLAINING, click.echo, [explanation])
    explaining.start()
    app = create_app(cache_dir, lessons, limit, host)
    explaining.cancel()
    if lessons:
        library, recorder = app.extensions["lessons"], app.extensions["background"].recorder
        for fault in library.everything()[1] + library.warnings(recorder.highest_limit):
            click.echo(f"{fault.file}: {fault.cause}", err=True)

    address = _address(host, listener)
    click.echo(f"Knight's Tour is at {address} (Ctrl-C stops it)")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    serve_for_ever(app, listener)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The QR code holds an IPv4 address, so "everywhere" has to include those.
    both = host == "::" and socket.has_dualstack_ipv6()
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server(
                (host, candidate), family=family, backlog=1024, dualstack_ipv6=both
            )
        except OSError as failure:
            # Windows reserves some ports, and refuses them in its own way.
            is_reserved = port is None and candidate and failure.errno == errno.EACCES
            if failure.errno != errno.EADDRINUSE and not is_reserved:
                raise click.ClickException(f"Cannot listen on {host}: {failure}") from None
            if candidate == USUAL_PORTS[0] and port is None:
                click.echo(f"Port {candidate} is in use, so the next free one is taken.")
    raise click.ClickException(
        f"Port {port} is in use. Choose another with --port, or leave it out."
    )


def _address(host: str, listener: socket.socket) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
