"""A module for each screen. All but the game's own are imported when first opened."""
