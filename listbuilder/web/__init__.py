"""The web app. `app.App` answers each request with a tree of elements, which the script in `page/` draws."""
