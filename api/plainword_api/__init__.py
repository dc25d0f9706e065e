"""The HTTP interface. It loads no model and parses no document."""
