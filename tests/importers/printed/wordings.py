"""Openings that make a short text French or Italian."""

FRENCH = "Vous êtes dans une forêt et vous avez votre sac pour les provisions que vous portez au dos. "
ITALIAN = "Sei in una foresta che non è per te, con la spada del re di una terra che hai visto. "
