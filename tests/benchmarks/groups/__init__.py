"""Each module here is a group of jobs, found by its list `JOBS`. To add a group, add a module.

A mining job is one call of `miners.mining`; see `speed.py`. Any other job names its input, its contenders
and its targets; see `reading.py`. Every contender's process imports these modules, so import a heavy
library inside the function that uses it.
"""
