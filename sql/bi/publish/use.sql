use {{ name | identifier }}.main
