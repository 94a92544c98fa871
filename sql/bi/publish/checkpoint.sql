checkpoint {{ name | identifier }}
