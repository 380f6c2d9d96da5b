"""An organiser's tools: event files, the rules between many lists, and the summary, replies and booklet."""
