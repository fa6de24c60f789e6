from scorekeeper.scoring.text import _

SUITS = {
    "clubs": _("♣ Clubs"),
    "spades": _("♠ Spades"),
    "hearts": _("♥ Hearts"),
    "diamonds": _("♦ Diamonds"),
}
