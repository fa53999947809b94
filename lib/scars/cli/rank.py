"""`scars rank`."""

from __future__ import annotations

import random

import click

from scars.cli._matches import read_matched
from scars.cli._options import any_workspace
from scars.cli._pipes import emit
from scars.remind.rank import rank


@click.command()
@click.option("--temperature", type=click.FloatRange(0, 1e6), help="0 is greedy. Default: settings.temperature.")
@click.option("--seed", type=int, help="Makes the sampling repeatable.")
@click.option("--limit", type=click.IntRange(0), help="Default: settings.maxDisplayLessons.")
def command(temperature: float | None, seed: int | None, limit: int | None) -> None:
    """Order each action's matches by Boltzmann sampling, and trim them. A pause is never trimmed.

    \b
    Example:
      scars scan 'plan the rollback' | scars rank --temperature 0
    """
    settings = any_workspace().settings["settings"]
    uniform = random.Random(seed).random
    temperature = settings["temperature"] if temperature is None else temperature
    limit = settings["maxDisplayLessons"] if limit is None else limit
    emit((rank(action, limit, temperature, uniform) for action in read_matched()), "matches")
