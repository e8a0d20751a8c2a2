"""The regions of the game screen. Each draws itself from the state that it is given."""
