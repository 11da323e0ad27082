"""Starting the app, keeping each tab's state, and carrying messages to and from the browser."""
