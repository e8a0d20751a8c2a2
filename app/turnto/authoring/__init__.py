"""The authors' tools: `turnto check`, `turnto simulate` and `turnto solve`."""
