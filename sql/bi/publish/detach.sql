detach database if exists {{ name | identifier }}
