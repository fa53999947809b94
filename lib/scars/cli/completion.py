"""`scars completion`."""

from __future__ import annotations

import click
from click.shell_completion import shell_complete


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def command(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands, options and lesson ids.

    Bash must be 4.4 or later. In zsh, load it after compinit.

    \b
    Examples:
      echo 'eval "$(scars completion bash)"' >> ~/.bashrc
      echo 'eval "$(scars completion zsh)"' >> ~/.zshrc
      scars completion fish > ~/.config/fish/completions/scars.fish
    """
    shell_complete(ctx.find_root().command, {}, "scars", "_SCARS_COMPLETE", f"{shell}_source")
