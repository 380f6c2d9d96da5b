"""A whole list for each game, from the start screen to the saved file."""

from listbuilder.storage.folders import lists_folder


async def test_army_men_combat_by_keys_on_a_small_screen(edit, run):
    async with edit(size=(80, 24)) as player:
        await player.keys("enter", "enter", ["Green"], "down", ["Kovács Őrs"], "enter")
        await player.add("veterán")
        await player.pick("10 models", "Flamethrower", "Bazooka", "Bayonets")
        await player.add("apc", "machine gun", "sniper")
        await player.keys("escape", "plus", "n", ["Eyes"], "enter", "shift+up")
        await player.add("rifle")
        await player.keys("ctrl+s")
        assert "✓ LEGAL" in player.screen
        saved = player.saved
    assert [saved[key] for key in ("catalog", "name", "player", "limit")] == [
        "army-men-combat",
        "Green",
        "Kovács Őrs",
        300,
    ]
    assert saved["units"] == [
        {"unit": "veterans", "size": 10, "options": ["bazooka", "bayonets"]},
        {"unit": "sniper", "name": "Eyes", "count": 2},
        {"unit": "apc", "options": ["machine-gun"]},
        {"unit": "riflemen", "size": 5},
    ]
    assert run("check", lists_folder() / "Green.toml").status == 0


async def test_mud_and_blood_with_counts_nested_options_and_team_sizes(edit):
    async with edit() as player:
        await player.keys("enter")
        await player.pick("Mud and Blood")
        await player.keys(["Raid"], "enter")
        await player.add("группа")
        await player.pick("Trench cleaner")
        await player.keys("right", "right", "right", "left")
        await player.pick("Body armour", "Another line", "Light flamethrower")
        await player.go_to("Size")
        await player.keys("left")
        await player.add("mortar")
        await player.keys("enter", ["3"], "enter", "ctrl+s")
        assert player.codes == ["under-strength"]
        assert "0 points" not in player.screen
        assert "limit" not in player.saved
        assert player.saved["units"] == [
            {
                "unit": "group",
                "options": [
                    {"option": "trench-cleaner", "count": 3, "options": ["body-armour"]},
                    "trench-cleaner",
                    {"option": "light-flamethrower", "size": 1},
                ],
            },
            {"unit": "mortar", "size": 3},
        ]


async def test_battlesystem_with_stats_and_links(edit):
    async with edit(size=(120, 50)) as player:
        await player.keys("enter")
        await player.pick("Battlesystem")
        await player.keys(["Horde"], "enter")
        await player.add("commander")
        await player.pick("Commander-in-chief")
        await player.add("longbow", "custom")
        await player.keys("right", "right", "down", "enter", ["d7"])
        assert "✗ Needed" in player.pane("#hint")
        await player.keys("backspace", ["6*d4"])
        assert "✗" not in player.pane("#hint")
        await player.keys("enter", ["9+"], "enter", ["0.5"], "enter", ["10"], "enter", ["12"], "enter")
        await player.pick("Skirmishers", "Small", "Commander", "Commander", "Vanguard")
        assert [row.label for row in player.app.focused.rows] == ["Longbow troops", "None"]
        await player.keys("enter", "escape", "home", "n", ["Grishka"], "enter", "ctrl+s")
        assert player.codes == []
        assert player.saved["units"] == [
            {"unit": "commander", "name": "Grishka", "options": ["commander-in-chief"]},
            {"unit": "longbow-troops", "name": "Longbow troops", "size": 2},
            {
                "unit": "custom-troops",
                "size": 4,
                "options": ["skirmishers", "small"],
                "stats": {"ad": "d6*d4", "ar": "9+", "hits": 0.5, "morale": 10, "move": 12},
                "links": {"commander": "Grishka", "vanguard-of": "Longbow troops"},
            },
        ]


async def test_a_list_by_mouse_alone(edit):
    async with edit() as player:
        for text in ("Start a new list", "Army Men Combat", "150", "OK"):
            await player.click(text, "#frame" if text != "Start a new list" else None)
        for name in ("Riflemen", "Sniper", "Jeep"):
            await player.click(name, "#catalog")
        await player.click("Delete", "#list")
        await player.click("›", "#unit", after="Count")
        await player.click("↑", "#list")
        await player.click("Riflemen", "#list")
        await player.click("10 models", "#unit")
        await player.click("Grenades", "#unit")
        await player.click("Duplicate", "#list")
        await player.click("Bayonets", "#unit")
        await player.click("Undo", "Footer")
        await player.click("Save", "Footer")
        squad = {"unit": "riflemen", "size": 10, "options": ["grenades"]}
        assert (player.saved["limit"], player.saved["units"]) == (150, [{"unit": "sniper", "count": 2}, squad, squad])
