"""The `plainword` command."""
