"""The regions of the game screen. Each is bound to one view, draws from it alone, and knows no session."""
