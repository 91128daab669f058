"""Rebuild the bundled font: `python -m tests.tools.subset_font NotoSansCJK-Bold.ttc`.

Needs fontTools, and the font collection from Debian's fonts-noto-cjk.
"""

import argparse

from fontTools import subset
from fontTools.ttLib import TTCollection

from bot.ui.pictures import CHARACTERS, FONT_FILE

SOURCE_NAME = "NotoSansCJKjp-Bold"
FAMILY, FULL_NAME, POSTSCRIPT_NAME = 1, 4, 6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", help="the path of NotoSansCJK-Bold.ttc")
    fonts = TTCollection(parser.parse_args().collection, recalcTimestamp=False).fonts
    font = next(f for f in fonts if f["name"].getDebugName(POSTSCRIPT_NAME) == SOURCE_NAME)

    options = subset.Options(layout_features=[], hinting=False, desubroutinize=True)
    options.name_IDs = [0, FAMILY, 2, FULL_NAME, 5, POSTSCRIPT_NAME, 13]
    options.drop_tables += ["BASE", "VORG", "vhea", "vmtx"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(CHARACTERS))
    subsetter.subset(font)

    # A subset is a modified version, so it does not pass for the original.
    names = {
        FAMILY: "Chabudai Sans",
        FULL_NAME: "Chabudai Sans Bold",
        POSTSCRIPT_NAME: "ChabudaiSans-Bold",
    }
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font["CFF "].cff.fontNames = [names[POSTSCRIPT_NAME]]
    font.save(FONT_FILE)
    print(f"{FONT_FILE.name}: {len(CHARACTERS)} characters, {FONT_FILE.stat().st_size} bytes")


if __name__ == "__main__":
    main()
