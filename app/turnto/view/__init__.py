"""What the player sees, the same for every front end. `models` has the views, and `game.game_view` makes them."""
