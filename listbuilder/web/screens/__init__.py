"""The web app's screens. Each is a function from a `Tab` to the elements that it shows."""
