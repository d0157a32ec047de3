"""Makes the README's picture of the table: `python -m tests.server.screenshot`."""

import io
import os
import tempfile
from pathlib import Path

from PIL import Image

from tests.reports.browser import chromium
from tests.server.players import PHONE, Player
from tests.server.served import PATROL, ROOT, in_process, write

HOUND, HARE = PATROL["ship"]
GAME = PATROL | {
    "ship": [HOUND | {"at": [-46, 20]}, HARE | {"at": [16, -45], "facing": "F"}],
    "arrive": {"ship": "Hare", "at": [-60, -115], "within": 12, "after_catch": True},
}
LAPTOP = {"viewport": {"width": 1260, "height": 664}}
GAP = 14


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        with in_process(write(Path(folder), GAME)) as seats:
            seats[None].do("go 1.4")
            shots = []
            for side, device, scheme in (("Patrol", LAPTOP, "dark"), ("Smugglers", PHONE, "light")):
                context = browser.new_context(**device, color_scheme=scheme)
                player = Player(context, seats[side].link, is_phone=device is PHONE)
                player.touch_map("[data-moment='1.16']")
                shots.append(Image.open(io.BytesIO(player.tab.screenshot())))
    laptop, phone = shots
    picture = Image.new("RGB", (laptop.width + GAP + phone.width, laptop.height), "gray")
    picture.paste(laptop)
    picture.paste(phone, (laptop.width + GAP, 0))
    picture.quantize(dither=Image.Dither.NONE).save(ROOT / "docs" / "table.png", optimize=True)


if __name__ == "__main__":
    main()
