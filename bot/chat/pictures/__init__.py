"""Pictures of cards and results, drawn to be read 300 pixels wide. Safe to call from threads."""

from bot.chat.pictures.canvas import Picture
from bot.chat.pictures.profit import profit_picture
from bot.chat.pictures.showdown import Winner, showdown_picture, showdown_shape
from bot.chat.pictures.table import board_picture, board_shape, hole_picture

__all__ = [
    "Picture",
    "Winner",
    "board_picture",
    "board_shape",
    "hole_picture",
    "profit_picture",
    "showdown_picture",
    "showdown_shape",
]
