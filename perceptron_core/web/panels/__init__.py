"""Groups of widgets that pages are laid out from."""
