"""Handing models to BI tools: a published copy, files of the views, and a Superset dashboard."""
