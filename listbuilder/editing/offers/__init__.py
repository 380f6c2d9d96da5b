"""The one answer to "what can be picked here, what does it cost, and what would it break".

Every answer is found by editing a list and asking `check` again. A price is always the difference that the edit makes.
So a 50-point squad with a default Rifle (5) or a Laser (12) costs 55, its Rifle 0 and its Laser 7.

In a player's list, ask about one entry or one edit at a time, and get an `Offer`:

    laser = offer(report, report.units[0], catalog.entries["laser"])
    laser.amount, laser.is_affordable, laser.breaks       # 7, True, []
    laser.after.total                                     # 62; `laser.after.roster` is the edited list.
    preview(report, edited_roster, address)               # The same for any other edit, such as a new size.
    offer(report, report.forces[0], unit).is_on_offer     # A unit or a force goes into a force or `report.root`.
    offer(report, report.root, faction)                   # The list or a force chooses, which swaps its faction.

For a catalog by itself, get a `Listing` for each unit, with one for each of its options at any depth:

    for unit in price_list(catalog):                      # Or `unit_listing(report, entry)` for a single unit.
        unit.prices                                       # [SizePrice((5, 5), {"points": 55}, {"points": 55})]
        for option in unit.options:
            option.choice, option.is_default, option.prices, option.options

    for faction in factions_of(catalog):                  # A large game is better listed by faction.
        price_list(catalog, faction=faction)              # So are `force_listings` and `list_option_listings`.
"""

from listbuilder.editing.offers.in_list import Amounts, Offer, offer, preview
from listbuilder.editing.offers.listings import (
    Listing,
    SizePrice,
    force_listings,
    is_banned,
    list_option_listings,
    offered_options,
    price_list,
    unit_listing,
)
from listbuilder.editing.offers.places import PlaceFinder, factions_of

__all__ = [
    "Amounts",
    "Listing",
    "Offer",
    "PlaceFinder",
    "SizePrice",
    "factions_of",
    "force_listings",
    "is_banned",
    "list_option_listings",
    "offer",
    "offered_options",
    "preview",
    "price_list",
    "unit_listing",
]
