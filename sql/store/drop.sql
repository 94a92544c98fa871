drop {{ entry.kind }} {{ entry }}
