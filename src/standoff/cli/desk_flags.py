"""The flag that skips a confirmation."""

from typing import Annotated

import typer

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")]
