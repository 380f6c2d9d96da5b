"""What the `catalog` commands tell of BattleScribe data: its faults, its prices, and how two versions differ."""
