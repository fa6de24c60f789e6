"""The three games of one club evening, as the facts of each deal.

A meetup report gives the totals and a few of the deals; the other deals are made up to fit.
"""

# Four players; ends 5810 to 3930, with −5 for the losers in deal 5.
CANASTA_DEALS = [
    {
        "natural": [1, 0],
        "mixed": [1, 2],
        "red_threes": [2, 1],
        "melded": [300, 330],
        "in_hand": [20, 45],
        "went_out": 0,
    },
    {
        "natural": [0, 1],
        "mixed": [1, 1],
        "red_threes": [1, 2],
        "melded": [260, 340],
        "in_hand": [60, 15],
        "went_out": 1,
    },
    {
        "natural": [1, 0],
        "mixed": [1, 2],
        "red_threes": [1, 1],
        "melded": [415, 290],
        "in_hand": [25, 55],
        "went_out": 0,
    },
    {
        "natural": [1, 0],
        "mixed": [1, 1],
        "red_threes": [0, 1],
        "melded": [280, 240],
        "in_hand": [30, 50],
        "went_out": 0,
    },
    {
        "natural": [1, 0],
        "mixed": [1, 0],
        "red_threes": [1, 0],
        "melded": [310, 130],
        "in_hand": [20, 135],
        "went_out": 0,
    },
]

# Three players; ends 225, 23, −79, with a Grand worth 144 in deal 4. Only the option `deals` finishes it.
SKAT_DEALS = [
    {"declarer": 1, "contract": "null", "won": True},
    {"declarer": 2, "contract": "diamonds", "matadors": 2, "card_points": 70},
    {"declarer": 1, "contract": "hearts", "matadors": 3, "card_points": 75},
    {"declarer": 0, "contract": "grand", "matadors": 4, "card_points": 95},
    {"declarer": 2, "contract": "hearts", "matadors": 2, "card_points": 55},
    {"declarer": 0, "contract": "grand", "matadors": 1, "card_points": 68},
    {"declarer": 1, "contract": "hearts", "matadors": 1, "card_points": 58},
    {"declarer": 2, "contract": "null", "won": False},
    {"declarer": 0, "contract": "spades", "matadors": 2, "card_points": 72},
]

# Four players; ends 49, 80, 95, 114, with seat 0 shooting the moon in deals 4 and 9.
HEARTS_DEALS = [
    {"hearts": [3, 2, 2, 6], "queen": 2},
    {"hearts": [4, 2, 3, 4], "queen": 0},
    {"hearts": [3, 3, 2, 5], "queen": 3},
    {"hearts": [13, 0, 0, 0], "queen": 0},
    {"hearts": [2, 2, 3, 6], "queen": 1},
    {"hearts": [4, 1, 2, 6], "queen": 0},
    {"hearts": [3, 3, 3, 4], "queen": 3},
    {"hearts": [4, 2, 2, 5], "queen": 2},
    {"hearts": [13, 0, 0, 0], "queen": 0},
]
