"""Long work, done in other processes so that it holds up no page and no other user."""
