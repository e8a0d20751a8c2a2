"""The authors' tools: `turnto check` and `turnto simulate`."""
