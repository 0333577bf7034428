"""The workbench: a local page that shows what the library finds as the user types."""
