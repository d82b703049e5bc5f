"""`omaha run` with every DM opened at once, as a crowd of regulars would have theirs already."""

from bot.chat.publisher import opening
from bot.cli import main


def run():
    opening._GAP = 0.001
    main(["run"])


if __name__ == "__main__":
    run()
