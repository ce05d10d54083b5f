"""What the dashboard and the games paint with: a canvas, inks, letters and cards."""
