"""What the player sees, the same for every front end."""
