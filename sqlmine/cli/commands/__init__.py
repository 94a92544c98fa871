"""One module a command. Each has a `command`, which is listed under the name of its module."""
