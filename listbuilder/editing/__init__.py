"""Changes to a list, what they would cost, and their undo history. Nothing here touches a disk or forbids an edit."""
