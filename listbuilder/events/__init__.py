"""An organiser's tools: event files, the rules between many lists, and the summary, replies and booklet.

Start with `event.py`, which loads an event. `intake.py` then checks the submissions, `roll_call.py` applies the rules
between them, and `papers.py` writes the results.
"""
