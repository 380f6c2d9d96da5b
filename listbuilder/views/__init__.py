"""What a screen or a card shows, as plain data. Nothing here touches a disk, a thread or a terminal."""
