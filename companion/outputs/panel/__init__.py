"""The panel: which parts it has, and what its lights and buzzer do."""
