"""Stored models: their private tables and their public views."""
