"""Small texts that many tests share."""

ORCHARD_SENTENCES = [
    "A late frost struck the valley orchard in the second week of April.",
    "Growers found that the frost had killed most of the apple blossom.",
    "The orchard will buy wind machines to protect the blossom next spring.",
    "The frost also spoiled the vines on the slope above the orchard.",
    "Shopkeepers expect the price of cider to rise before the autumn fair.",
]
ORCHARD = " ".join(ORCHARD_SENTENCES)
