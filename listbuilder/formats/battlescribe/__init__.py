"""Reads and writes the rosters of BattleScribe and New Recruit: .ros, .rosz and JSON."""
